// The benchmarks of Prokopec (Euro-Par 2017), at his sizes.
#include <fmt/core.h>

#include <functional>
#include <stdexcept>

#include "harness/command.hpp"
#include "harness/rounds.hpp"
#include "idling/parts.hpp"
#include "programs/savina.hpp"

namespace bench::idling {
namespace {

// A benchmark that is quick gets more rounds, and one that is slow fewer, so that each takes about as long.
int rounds_for(std::chrono::nanoseconds run, const Options& options) {
  return std::clamp(static_cast<int>(options.runs * std::chrono::milliseconds{100} / run), 1, 8 * options.runs);
}

template <class Sizes>
Row compare(const std::string& name, Sizes sizes, Placement placement, const Options& options) {
  sizes.placement = placement;
  std::vector<Entrant> entrants;
  for (const Variant& variant :
       {off(), Variant{"off_again", off().idling}, fixed(50), sampled(), greedy(), adaptive()}) {
    entrants.push_back({variant.name, [=] {
                          return std::chrono::duration<double, std::milli>{run(sizes, variant.settings()).time}.count();
                        }});
  }
  const int rounds = rounds_for(run(sizes, off().settings()).time, options);
  run_rounds(name, addresses(entrants), rounds);

  Row row{{"name", name}, {"rounds", std::int64_t{rounds}}};
  for (const Entrant& entrant : entrants) {
    if (entrant.failed()) {
      throw std::runtime_error{fmt::format("{}, {}: {}", name, entrant.name, *entrant.failure)};
    }
    row.push_back(&entrant == &entrants.front()
                      ? Cell{"off_ms", median(entrant.values)}
                      : Cell{entrant.name, estimate(paired_ratios(entrants.front().values, entrant.values))});
  }
  return row;
}

struct Benchmark {
  template <class Sizes>
  Benchmark(const std::string& its_name, Sizes sizes)
      : name{its_name}, compare{std::bind_front(idling::compare<Sizes>, its_name, sizes)} {}

  std::string name;
  std::function<Row(Placement, const Options&)> compare;
};

std::vector<Benchmark> catalogue() {
  using namespace savina;
  constexpr int size = 25'000;
  return {{"pingpong", PingPong{size}},
          {"ring_4", ThreadRing{4, size}},
          {"ring_1000", ThreadRing{1'000, size}},
          {"fjthrput", ForkJoinThroughput{128, size}},
          {"streaming", StreamingPingPong{size}},
          {"count", Counting{250'000}},
          {"fjcreate", ForkJoinCreation{size}},
          {"fib", Fibonacci{25}},
          {"big", Big{1'280, 250}}};
}

}  // namespace

std::vector<std::string> paper_names() { return names_of(catalogue()); }

std::vector<Table> paper_benchmarks(Placement placement, const Options& options) {
  const bool held = placement == Placement::alternating;
  Table table{held ? "held" : "paper",
              fmt::format("The paper's benchmarks, {}: how many times faster than off.",
                          held ? "with actors held on two workers in turn" : "placed by the runtime"),
              {}};
  for (const Benchmark& chosen : chosen_from(catalogue(), options.benchmarks)) {
    table.rows.push_back(chosen.compare(placement, options));
  }
  return {table};
}

}  // namespace bench::idling
