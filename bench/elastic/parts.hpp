// The parts of tarry-bench elastic. Each throws if a run gives a wrong result.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "harness/chart.hpp"
#include "harness/report.hpp"
#include "harness/rounds.hpp"

namespace bench::elastic {

struct Options {
  std::vector<std::string> parts;
  std::vector<std::string> baselines;  ///< Other builds of tarry-bench.
  std::vector<std::string> plots;      ///< Folders.
  int runs = 7;
  int jobs = 1000;
};

struct Findings {
  Table table;
  std::vector<Chart> charts{};
};

// pi.cpp
Findings pi(const Options& options);

// jobs.cpp
Findings mixed_costs(const Options& options);
Findings burst(const Options& options);
Findings long_jobs(const Options& options);
Findings shrinking(const Options& options);

// stalls.cpp
Findings stranded(const Options& options);
Findings sleepers(const Options& options);

// comparisons.cpp
Findings second_worker(const Options& options);
Findings against_baseline(const Options& options);

// simulations.cpp
Findings simulations(const Options& options);

/// Runs the entrants in turn, and throws if one of them fails.
void race(std::string_view title, std::vector<Entrant>& entrants, int rounds);

}  // namespace bench::elastic
