#include "harness/driver.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <sstream>
#include <stdexcept>

#include "harness/process.hpp"
#include "harness/statistics.hpp"

namespace bench {

Driver::Driver(std::string path, std::chrono::milliseconds time_limit)
    : path_{std::move(path)}, time_limit_{time_limit} {
  std::istringstream lines{run_process({path_, "describe"}, time_limit_)};
  std::getline(lines >> name_ >> std::ws, version_);
  for (std::string workload, form; lines >> workload >> form;) {
    offers_.emplace_back(workload, form);
  }
  if (offers_.empty()) {
    throw std::runtime_error{"describes no workloads"};
  }
}

std::vector<std::string> Driver::forms(const workloads::Workload& workload) const {
  std::vector<std::string> found;
  for (const auto& [offered, form] : offers_) {
    if (offered == workload.name) {
      found.push_back(form);
    }
  }
  return found;
}

double Driver::measure(const workloads::Workload& workload, const std::string& form) const {
  std::istringstream lines{run_process({path_, "run", std::string{workload.name}, form}, time_limit_)};
  std::vector<double> costs;
  for (std::string line; std::getline(lines, line);) {
    std::int64_t nanoseconds = 0;
    double result = 0;
    if (!(std::istringstream{line} >> nanoseconds >> result) || nanoseconds <= 0) {
      throw std::runtime_error{fmt::format("printed '{:.40}' instead of a time and a result", line)};
    }
    costs.push_back(checked_cost(workload, std::chrono::nanoseconds{nanoseconds}, result));
  }
  if (costs.empty()) {
    throw std::runtime_error{"printed no timings"};
  }
  return median(costs);
}

double checked_cost(const workloads::Workload& workload, std::chrono::nanoseconds time, double result) {
  if (!workload.accepts(result)) {
    throw std::runtime_error{fmt::format("gave {} instead of {}", result, workload.expected)};
  }
  return static_cast<double>(time.count()) / static_cast<double>(workload.units);
}

}  // namespace bench
