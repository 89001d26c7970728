// Stops a thread from spinning while that would take processor time from work.
#pragma once

#include <chrono>
#include <optional>

namespace tarry::policy {

struct MachineLoad {
  bool crowded = false;               ///< More threads are runnable than there are cores.
  std::chrono::nanoseconds cpu_time;  ///< Of the whole process so far.
};

class SpinGuard {
 public:
  using Time = std::chrono::steady_clock::time_point;

  /// `quota` is in CPUs.
  explicit SpinGuard(std::optional<double> quota) : quota_{quota} {}

  /// Whether a spin may start. It calls `read_load()` seldom enough for that to make system calls.
  template <class ReadLoad>
  [[nodiscard]] bool allows(Time now, ReadLoad read_load) {
    if (banned_ ? now - reviewed_ >= ban : spun_ >= spin_between_reviews) review(now, read_load());
    return !banned_;
  }

  void charge(std::chrono::nanoseconds spun) noexcept { spun_ += spun; }

 private:
  // Guesses: long against the few microseconds of a review, and short against a quota's period of 100 ms.
  static constexpr std::chrono::milliseconds spin_between_reviews{1};
  static constexpr std::chrono::milliseconds ban{10};

  void review(Time now, const MachineLoad& load) noexcept;

  std::optional<double> quota_;
  bool banned_ = false;
  unsigned crowded_reviews_ = 0;  ///< In a row.
  Time reviewed_{};
  std::chrono::nanoseconds spun_{};
  std::chrono::nanoseconds cpu_time_{};
  std::chrono::duration<double, std::nano> credit_{};  ///< CPU time left under the quota.
};

}  // namespace tarry::policy
