#include "harness/driver.hpp"

#include <fmt/core.h>

#include <algorithm>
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

driver::Latency Driver::ask(const std::string& form, const driver::Load& load) const {
  const std::string arrivals{driver::arrival_names.at(static_cast<std::size_t>(load.arrivals))};
  std::istringstream line{run_process(
      {path_, "ask", form, arrivals, std::to_string(load.rate), std::to_string(load.requests)}, time_limit_)};
  driver::Latency latency{};
  if (!(line >> latency.p50 >> latency.p99 >> latency.mean >> latency.rate >> latency.cpu)) {
    throw std::runtime_error{"printed no latencies"};
  }
  return latency;
}

std::vector<std::string> driver_paths(const std::vector<std::string>& given) {
  std::vector<std::string> paths;
  for (const auto& file : std::filesystem::directory_iterator{own_path().parent_path()}) {
    if (file.path().filename().string().starts_with("tarry-driver-")) {
      paths.push_back(file.path());
    }
  }
  std::ranges::sort(paths);
  for (const std::string& path : given) {
    if (std::ranges::count(paths, path) == 0) {
      paths.push_back(path);
    }
  }
  return paths;
}

double checked_cost(const workloads::Workload& workload, std::chrono::nanoseconds time, double result) {
  if (!workload.accepts(result)) {
    throw std::runtime_error{fmt::format("gave {} instead of {}", result, workload.expected)};
  }
  return static_cast<double>(time.count()) / static_cast<double>(workload.units);
}

}  // namespace bench
