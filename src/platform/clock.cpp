#include "platform/clock.hpp"

#include "platform/timespec.hpp"

#include <algorithm>

namespace tarry::platform {

Time now_or_later() noexcept {
  // The coarse clock stands still between the kernel's ticks, and a tick may itself be late.
  static const Duration lag = [] {
    timespec resolution{};
    clock_getres(CLOCK_MONOTONIC_COARSE, &resolution);
    return 2 * to_duration(resolution);
  }();
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC_COARSE, &time);
  return Time{to_duration(time) + lag};
}

Duration clock_overhead() noexcept {
  static const Duration overhead = [] {
    Duration least = Duration::max();
    for (int trial = 0; trial < 32; ++trial) {
      const Time start = now();
      least = std::min(least, now() - start);
    }
    return least;
  }();
  return overhead;
}

}  // namespace tarry::platform
