#pragma once

#include <chrono>

namespace tarry::detail {

/// Any duration, kept between zero and a century so that adding it to a time cannot overflow.
template <class Rep, class Period>
constexpr std::chrono::nanoseconds to_delay(std::chrono::duration<Rep, Period> duration) noexcept {
  using Seconds = std::chrono::duration<double>;
  constexpr std::chrono::years century{100};
  if (Seconds{duration} >= century) return century;
  return duration > duration.zero() ? std::chrono::ceil<std::chrono::nanoseconds>(duration)
                                    : std::chrono::nanoseconds{};
}

}  // namespace tarry::detail
