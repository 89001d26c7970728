#include "platform/clock.hpp"

#include <algorithm>

namespace tarry::platform {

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
