// Which CPUs a thread may run on.
#pragma once

#include <span>
#include <vector>

namespace tarry::platform {

/// The calling thread's affinity mask, in ascending order and never empty.
std::vector<unsigned> allowed_cpus();

/// Restricts the thread with this kernel id to `cpus`, which ascend. Returns false if the kernel refuses.
bool confine_thread(int thread, std::span<const unsigned> cpus);

}  // namespace tarry::platform
