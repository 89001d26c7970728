// The harness's side of drivers/protocol.hpp.
#pragma once

#include <chrono>
#include <string>
#include <utility>
#include <vector>

#include "drivers/load.hpp"
#include "drivers/workloads.hpp"

namespace bench {

/// A program that runs the workloads on one runtime, each time in a new process.
class Driver {
 public:
  /// Asks the program to describe itself, and throws if it does not. The time limit holds for each process.
  Driver(std::string path, std::chrono::milliseconds time_limit);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& version() const { return version_; }

  /// The forms in which it offers a workload.
  [[nodiscard]] std::vector<std::string> forms(const workloads::Workload& workload) const;

  /// The median of one process's timed runs, in nanoseconds per unit. Throws unless every result is right.
  [[nodiscard]] double measure(const workloads::Workload& workload, const std::string& form) const;

  /// Applies a load in one of the forms of `workloads::ask`. Throws unless every answer is right.
  [[nodiscard]] driver::Latency ask(const std::string& form, const driver::Load& load) const;

 private:
  std::string path_;
  std::chrono::milliseconds time_limit_;
  std::string name_;
  std::string version_;
  std::vector<std::pair<std::string, std::string>> offers_;
};

/// Each tarry-driver-* next to this program, and then those `given`.
std::vector<std::string> driver_paths(const std::vector<std::string>& given);

/// A run's time in nanoseconds per unit. Throws if its result is wrong.
double checked_cost(const workloads::Workload& workload, std::chrono::nanoseconds time, double result);

}  // namespace bench
