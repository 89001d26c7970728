// tarry-bench savina: times the Savina benchmarks and checks every run.
#include "programs/savina.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <memory>

#include "commands/commands.hpp"
#include "harness/rounds.hpp"

namespace bench {
namespace {

struct Benchmark {
  std::string_view name;
  savina::Run (*run)(const tarry::Settings&);
};

template <class Sizes>
constexpr Benchmark benchmark(std::string_view name) {
  return {name, [](const tarry::Settings& settings) { return savina::run(Sizes{}, settings); }};
}

constexpr std::array catalogue{
    benchmark<savina::PingPong>("pingpong"),
    benchmark<savina::ThreadRing>("threadring"),
    benchmark<savina::Counting>("count"),
    benchmark<savina::ForkJoinThroughput>("fjthrput"),
    benchmark<savina::ForkJoinCreation>("fjcreate"),
    benchmark<savina::Fibonacci>("fib"),
    benchmark<savina::Chameneos>("chameneos"),
    benchmark<savina::Big>("big"),
};

struct Options {
  std::vector<std::string> names;
  int runs = 12;
  int workers = 0;
};

Row describe(const Entrant& entrant, const savina::Run& last) {
  if (entrant.failed()) {
    return {{"name", entrant.name}, {"verified", false}, {"failure", *entrant.failure}};
  }
  const double milliseconds = median(entrant.values);
  return {{"name", entrant.name},
          {"units", last.units},
          {"unit", std::string{last.unit}},
          {"ns_per_unit", milliseconds * 1e6 / static_cast<double>(last.units)},
          {"median_ms", milliseconds},
          {"best_ms", std::ranges::min(entrant.values)},
          {"worst_ms", std::ranges::max(entrant.values)},
          {"verified", true}};
}

Report run(const Options& options) {
  const tarry::Settings settings{.max_workers = static_cast<unsigned>(options.workers)};

  Report report{.tables = {}, .verified = true};
  std::vector<Row> rows;
  for (const Benchmark& chosen : chosen_from(catalogue, options.names)) {
    savina::Run last{};
    Entrant entrant{std::string{chosen.name}, [&] {
                      last = chosen.run(settings);
                      return std::chrono::duration<double, std::milli>{last.time}.count();
                    }};
    run_rounds("savina", {&entrant}, options.runs);
    rows.push_back(describe(entrant, last));
    report.verified = report.verified && !entrant.failed();
  }
  const std::string title =
      fmt::format("Savina benchmarks, {} of each. A run includes starting and stopping the system.",
                  options.runs == 1 ? "one run" : fmt::format("{} runs", options.runs));
  report.tables = {{"results", title, rows}};
  return report;
}

}  // namespace

Command savina_command() {
  const auto options = std::make_shared<Options>();
  return {.name = "savina",
          .help = "Time the Savina benchmarks",
          .options = {{"NAME", "Which ones; all by default", &options->names, names_of(catalogue)},
                      {"--runs", "Runs of each", &options->runs},
                      {"--workers", "The most workers; one for each CPU by default", &options->workers}},
          .run = [options] { return run(*options); }};
}

}  // namespace bench
