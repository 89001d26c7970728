#pragma once

#include <algorithm>
#include <chrono>

namespace tarry::policy {

/// Holds off something that did not pay, for twice as long each time that it fails again soon.
class Backoff {
 public:
  /// Also serves for a time, counted from any fixed moment.
  using Duration = std::chrono::nanoseconds;

  constexpr Backoff(Duration first, Duration longest) noexcept : first_{first}, longest_{longest} {}

  void fail(Duration now) noexcept {
    pause_ = now > until_ + longest_ ? first_ : std::clamp(2 * pause_, first_, longest_);
    until_ = now + pause_;
  }

  void clear() noexcept { pause_ = until_ = {}; }

  [[nodiscard]] bool holds(Duration now) const noexcept { return now < until_; }

 private:
  Duration first_;
  Duration longest_;
  Duration pause_{};
  Duration until_{};
};

}  // namespace tarry::policy
