#pragma once

#include <chrono>

namespace tarry::platform {

using Clock = std::chrono::steady_clock;
using Duration = std::chrono::nanoseconds;
using Time = Clock::time_point;

inline Time now() noexcept { return Clock::now(); }

/// A third of the cost of now(), and up to a few milliseconds ahead of it.
Time now_or_later() noexcept;

/// What two calls of now() measure with nothing between them.
Duration clock_overhead() noexcept;

}  // namespace tarry::platform
