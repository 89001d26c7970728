// Kontraktor's Pi benchmark: whether a new system finds the placement that a person would choose, and how soon.
#include <fmt/core.h>

#include "elastic/parts.hpp"
#include "harness/driver.hpp"
#include "programs/support.hpp"

namespace bench::elastic {
namespace {

class Adder {
 public:
  explicit Adder(Finish finish) : finish_{std::move(finish)} {}

  void on(double part) {
    if (total_.add(part)) {
      finish_(total_.sum());
    }
  }

 private:
  Total total_{workloads::pi::items};
  Finish finish_;
};

struct Calculator {
  void on(int item) const { adder.tell(workloads::pi::leibniz(item)); }

  tarry::Ref<Adder> adder;
};

// The time includes starting the system and every thread.
double time_pi(unsigned actors, bool by_hand) {
  const auto on_worker = [by_hand](unsigned worker) {
    return by_hand ? tarry::SpawnOptions{.worker = worker} : tarry::SpawnOptions{};
  };
  driver::Stopwatch stopwatch;
  stopwatch.start();
  tarry::System system{{.max_workers = actors}};
  const auto adder = system.spawn<Adder>(on_worker(0), Finish{[&](double sum) { stopwatch.stop(sum); }});
  const auto calculators =
      make_each(static_cast<int>(actors), [&](int index) { return system.spawn<Calculator>(on_worker(index), adder); });
  for (int item = 0; item < workloads::pi::items; ++item) {
    calculators[item % actors].tell(item);
  }
  const auto [time, sum] = stopwatch.wait();
  return checked_cost(workloads::pi::workload, time, sum) * workloads::pi::items / 1e6;
}

}  // namespace

Findings pi(const Options& options) {
  Table table{"pi", "Pi from a cold start, with k actors on at most k workers. Target: 1.05.", {}};
  Chart chart{"Pi from a cold start", {"actors, and the most workers"}, {"ms"}, {{"default", {}}, {"by hand", {}}}};
  for (unsigned actors = 1; actors <= 8; ++actors) {
    std::vector<Entrant> entrants{{"default", [=] { return time_pi(actors, false); }},
                                  {"by hand", [=] { return time_pi(actors, true); }}};
    race(fmt::format("pi with {}", actors), entrants, options.runs);
    for (const std::size_t index : {0, 1}) {
      chart.series[index].points.push_back({static_cast<double>(actors), median(entrants[index].values)});
    }
    table.rows.push_back({{"k", std::int64_t{actors}},
                          {"default_ms", median(entrants[0].values)},
                          {"by_hand_ms", median(entrants[1].values)},
                          {"ratio", estimate(paired_ratios(entrants[0].values, entrants[1].values))}});
  }
  return {table, {chart}};
}

}  // namespace bench::elastic
