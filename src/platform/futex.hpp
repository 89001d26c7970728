// std::atomic::wait has no deadline, and spins and yields before it sleeps.
#pragma once

#include "platform/clock.hpp"

#include <atomic>
#include <cstdint>

namespace tarry::platform {

inline constexpr Time never = Time::max();

/// Sleeps while `word` is `expected`. It may return early. Returns false if the deadline has passed.
bool futex_wait(const std::atomic<std::uint32_t>& word, std::uint32_t expected, Time deadline) noexcept;

/// Wakes one sleeper. Only the address is used, so the word may have been freed.
void futex_wake(const std::atomic<std::uint32_t>* word) noexcept;

}  // namespace tarry::platform
