#include "peers/bare_threads.hpp"

#include <sched.h>

#include <cerrno>
#include <chrono>
#include <future>
#include <system_error>

#include "drivers/protocol.hpp"
#include "drivers/workloads.hpp"
#include "harness/driver.hpp"
#include "harness/statistics.hpp"

namespace bench {
namespace {

double sum_on(std::size_t cpu, int first_item, int step) {
  cpu_set_t only{};
  CPU_SET(cpu, &only);
  if (sched_setaffinity(0, sizeof only, &only) != 0) {
    throw std::system_error{errno, std::generic_category(), "cannot pin a thread"};
  }
  double sum = 0;
  for (int item = first_item; item < workloads::pi::items; item += step) {
    sum += workloads::pi::leibniz(item);
  }
  return sum;
}

double run_once(std::span<const std::size_t> cpus) {
  const auto start = std::chrono::steady_clock::now();
  std::vector<std::future<double>> parts;
  for (const std::size_t cpu : cpus) {
    parts.push_back(
        std::async(std::launch::async, sum_on, cpu, static_cast<int>(parts.size()), static_cast<int>(cpus.size())));
  }
  double sum = 0;
  for (std::future<double>& part : parts) {
    sum += part.get();
  }
  return checked_cost(workloads::pi::workload, std::chrono::steady_clock::now() - start, sum);
}

}  // namespace

std::vector<std::size_t> allowed_cpus() {
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  std::vector<std::size_t> cpus;
  for (std::size_t cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET(cpu, &allowed)) {
      cpus.push_back(cpu);
    }
  }
  return cpus;
}

double measure_bare_pi(std::span<const std::size_t> cpus) {
  run_once(cpus);
  std::vector<double> costs(driver::timed_runs);
  for (double& cost : costs) {
    cost = run_once(cpus);
  }
  return median(costs);
}

}  // namespace bench
