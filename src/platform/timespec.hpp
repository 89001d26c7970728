#pragma once

#include "platform/clock.hpp"

#include <ctime>

namespace tarry::platform {

inline timespec to_timespec(Duration duration) noexcept {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(duration);
  return {seconds.count(), (duration - seconds).count()};
}

inline Duration to_duration(timespec time) noexcept {
  return std::chrono::seconds{time.tv_sec} + Duration{time.tv_nsec};
}

}  // namespace tarry::platform
