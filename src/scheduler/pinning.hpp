#pragma once

#include "platform/affinity.hpp"
#include "scheduler/runner.hpp"

namespace tarry::scheduler {

/// Keeps each worker on one CPU, whichever thread runs it. The CPUs are those of the thread that made this.
class Pinning {
 public:
  explicit Pinning(bool wanted) : cpus_{wanted ? platform::allowed_cpus() : std::vector<unsigned>{}} {}

  /// Returns false if the kernel refuses.
  [[nodiscard]] bool pin(const Runner& runner, unsigned worker) const {
    return cpus_.empty() || platform::confine_thread(runner.probe.id(), {&cpus_[worker % cpus_.size()], 1});
  }

  /// Frees a thread that has lost its worker, or it would compete with the worker's next thread for that one CPU.
  void release(const Runner& runner) const {
    if (!cpus_.empty()) platform::confine_thread(runner.probe.id(), cpus_);
  }

 private:
  std::vector<unsigned> cpus_;
};

}  // namespace tarry::scheduler
