#pragma once

#include <algorithm>
#include <chrono>

namespace tarry::policy {

/// Moves an estimate of a median a sixteenth towards a sample, so that no outlier counts for more than any other.
constexpr std::chrono::nanoseconds step_median(std::chrono::nanoseconds estimate, std::chrono::nanoseconds sample) {
  const std::chrono::nanoseconds step = estimate / 16 + std::chrono::nanoseconds{1};
  return std::clamp(sample, estimate - step, estimate + step);
}

}  // namespace tarry::policy
