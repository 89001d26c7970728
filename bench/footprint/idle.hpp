#pragma once

#include <chrono>

namespace bench {

/// What a system costs while its actors have nothing to do.
struct IdleCost {
  double bytes_per_actor;  ///< Growth of the resident set, so it is best measured once in a new process.
  double cpu_percent;      ///< Of one CPU, for the whole process.
};

/// Spawns unnamed actors with 8 bytes of state, puts the workers through a burst, and then watches for `window`.
IdleCost measure_idle(int actors, std::chrono::milliseconds window);

}  // namespace bench
