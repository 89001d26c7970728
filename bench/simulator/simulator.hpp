// Runs the runtime's own balancers on virtual workers, in virtual time.
//
// Mail arrives and is handled as a fluid, and a worker shares its time equally among the actors that have some. A send
// to another worker costs extra, and a move stalls its actor for one step. The balancer sees only random samples, as it
// does in the runtime. Donation and takeover, which act within a step, are left out.
#pragma once

#include <tarry/settings.hpp>

#include <chrono>
#include <cstdint>
#include <vector>

namespace bench::simulator {

enum class Load {
  even,       ///< Equal actors, which all start on one worker.
  skewed,     ///< The same, but their rates and their costs each span two orders of magnitude.
  clustered,  ///< Rings of four light actors, which start scattered over all the workers.
  shifting,   ///< Skewed, and the rates are dealt anew after one and after two sixths of the run.
};

struct Scenario {
  Load load;
  unsigned workers;
  double offered = 0.9;  ///< As a share of what the workers could do.
  tarry::Balancing balancing = tarry::Balancing::measured_load;
  std::chrono::milliseconds length{3000};
  std::uint32_t seed = 1;
};

struct Outcome {
  double efficiency;        ///< The work done, as a share of what the best placement would have done.
  double moves_per_second;  ///< Over the whole run.
  std::int64_t late_moves;  ///< In its last third.
};

Outcome simulate(const Scenario& scenario);

}  // namespace bench::simulator
