// What balancing gains and costs on the nine workloads.
#include <algorithm>
#include <ctime>

#include "elastic/jobs.hpp"
#include "elastic/parts.hpp"
#include "harness/driver.hpp"
#include "harness/process.hpp"
#include "programs/workloads.hpp"

namespace bench::elastic {

Findings second_worker(const Options& options) {
  Table table{"second_worker", "Two workers against one. Target: 1.05, on 1.1 cores unless it is faster.", {}};
  for (const Program& program : programs) {
    std::vector<double> cores;
    const auto time_with = [&](unsigned workers) {
      const std::clock_t cpu = std::clock();
      const auto start = Clock::now();
      const auto [time, result] = program.run({.max_workers = workers});
      if (workers == 2) {
        cores.push_back(1e3 * static_cast<double>(std::clock() - cpu) / CLOCKS_PER_SEC / milliseconds_since(start));
      }
      return checked_cost(program.workload, time, result);
    };
    std::vector<Entrant> entrants{{"two", [&] { return time_with(2); }}, {"one", [&] { return time_with(1); }}};
    race(program.workload.name, entrants, 2 * options.runs);
    const std::vector<double> ratios = paired_ratios(entrants[0].values, entrants[1].values);
    table.rows.push_back({{"workload", std::string{program.workload.name}},
                          {"two_ns", median(entrants[0].values)},
                          {"one_ns", median(entrants[1].values)},
                          {"ratio", estimate(ratios)},
                          {"worst_ratio", std::ranges::max(ratios)},
                          {"cores", median(cores)}});
  }
  return {table};
}

Findings against_baseline(const Options& options) {
  constexpr std::chrono::minutes time_limit{1};
  Table table{"baseline", "This build against another, with default settings. Target: 1.05.", {}};
  for (const std::string& path : options.baselines) {
    const Driver own{own_path(), time_limit};
    const Driver other{path, time_limit};
    for (const workloads::Workload& workload : workloads::all) {
      std::vector<Entrant> entrants{{"this", [&] { return own.measure(workload, "default"); }},
                                    {path, [&] { return other.measure(workload, "default"); }}};
      race(workload.name, entrants, options.runs);
      table.rows.push_back({{"workload", std::string{workload.name}},
                            {"this_ns", median(entrants[0].values)},
                            {"baseline_ns", median(entrants[1].values)},
                            {"ratio", estimate(paired_ratios(entrants[0].values, entrants[1].values))}});
    }
  }
  return {table};
}

}  // namespace bench::elastic
