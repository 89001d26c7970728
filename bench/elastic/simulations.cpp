// Runs the simulator on every load, from 4 workers to 64.
#include <fmt/core.h>

#include <array>

#include "elastic/parts.hpp"
#include "harness/progress.hpp"
#include "simulator/simulator.hpp"

namespace bench::elastic {

using simulator::Load;
using simulator::Outcome;
using simulator::simulate;

Findings simulations(const Options& /*options*/) {
  constexpr std::array names{"even", "skewed", "clustered", "shifting"};
  Findings findings{{"simulated",
                     "SIMULATED: 3 s from a cold start, at 90% and 120% of capacity. Target: 0.90, and no late moves.",
                     {}}};
  for (const Load load : {Load::even, Load::skewed, Load::clustered, Load::shifting}) {
    const std::string name = names.at(static_cast<std::size_t>(load));
    Chart chart{name + " (simulated)",
                {"workers"},
                {"efficiency"},
                {{"measured load", {}}, {"message count", {}}, {"fixed", {}}}};
    for (const unsigned workers : {4U, 16U, 64U}) {
      const Progress progress{fmt::format("simulating {} workers, {}", workers, name)};
      const auto with = [&](tarry::Balancing balancing) {
        const Outcome outcome = simulate({.load = load, .workers = workers, .balancing = balancing});
        chart.series[static_cast<std::size_t>(balancing)].points.push_back({1.0 * workers, outcome.efficiency});
        return outcome;
      };
      const Outcome measured = with(tarry::Balancing::measured_load);
      const Outcome overloaded = simulate({.load = load, .workers = workers, .offered = 1.2});
      findings.table.rows.push_back({{"load", name},
                                     {"workers", std::int64_t{workers}},
                                     {"efficiency", measured.efficiency},
                                     {"moves_per_s", measured.moves_per_second},
                                     {"late_moves", measured.late_moves},
                                     {"efficiency_at_120", overloaded.efficiency},
                                     {"late_moves_at_120", overloaded.late_moves},
                                     {"by_count", with(tarry::Balancing::message_count).efficiency},
                                     {"fixed", with(tarry::Balancing::fixed).efficiency}});
    }
    if (load == Load::skewed || load == Load::clustered) {
      findings.charts.push_back(chart);
    }
  }
  return findings;
}

}  // namespace bench::elastic
