// The arithmetic of the pi workload with no runtime at all: the most that a second core can give just now.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace bench {

/// The CPUs that this thread may run on.
std::vector<std::size_t> allowed_cpus();

/// Shares the items among one pinned thread for each of `cpus`. Returns what Driver::measure() does.
double measure_bare_pi(std::span<const std::size_t> cpus);

}  // namespace bench
