#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>

namespace tarry::policy {

/// min(`most`, `least` x 2^`restarts`), stretched by `stretch` of itself.
inline std::chrono::nanoseconds restart_delay(std::chrono::nanoseconds least, std::chrono::nanoseconds most,
                                              unsigned restarts, double stretch) {
  using Real = std::chrono::duration<double, std::nano>;
  constexpr Real century = std::chrono::years{100};
  const Real doubled{std::ldexp(Real{least}.count(), static_cast<int>(std::min(restarts, 64U)))};
  const Real delay = std::min(doubled, Real{most}) * (1 + stretch);
  return std::chrono::duration_cast<std::chrono::nanoseconds>(std::clamp(delay, Real{}, century));
}

}  // namespace tarry::policy
