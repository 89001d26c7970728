#include "platform/affinity.hpp"

#include <sched.h>

#include <algorithm>
#include <cerrno>
#include <numeric>
#include <thread>

namespace tarry::platform {

std::vector<unsigned> allowed_cpus() {
  std::vector<unsigned> cpus;
  // One cpu_set_t holds 1024 CPUs, and the kernel refuses a mask smaller than its own with EINVAL.
  constexpr std::size_t most_sets = 1024;
  for (std::size_t sets = 1; sets <= most_sets; sets *= 2) {
    std::vector<cpu_set_t> mask(sets);
    const std::size_t bytes = sets * sizeof(cpu_set_t);
    if (sched_getaffinity(0, bytes, mask.data()) == 0) {
      for (unsigned cpu = 0; cpu < sets * CPU_SETSIZE; ++cpu) {
        if (CPU_ISSET_S(cpu, bytes, mask.data())) cpus.push_back(cpu);
      }
      return cpus;
    }
    if (errno != EINVAL) break;
  }
  cpus.resize(std::max(1U, std::thread::hardware_concurrency()));
  std::iota(cpus.begin(), cpus.end(), 0);
  return cpus;
}

bool confine_thread(int thread, std::span<const unsigned> cpus) {
  std::vector<cpu_set_t> mask(cpus.back() / CPU_SETSIZE + 1);
  const std::size_t bytes = mask.size() * sizeof(cpu_set_t);
  for (const unsigned cpu : cpus) CPU_SET_S(cpu, bytes, mask.data());
  return sched_setaffinity(thread, bytes, mask.data()) == 0;
}

}  // namespace tarry::platform
