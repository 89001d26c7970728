#include "platform/futex.hpp"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

namespace tarry::platform {

bool futex_wait(const std::atomic<std::uint32_t>& word, std::uint32_t expected, Time deadline) noexcept {
  // The bitset form takes an absolute time on CLOCK_MONOTONIC, which is steady_clock.
  const auto seconds = std::chrono::floor<std::chrono::seconds>(deadline.time_since_epoch());
  const timespec until{seconds.count(), (deadline.time_since_epoch() - seconds).count()};
  const long result = syscall(SYS_futex, &word, FUTEX_WAIT_BITSET_PRIVATE, expected,
                              deadline == never ? nullptr : &until, nullptr, FUTEX_BITSET_MATCH_ANY);
  return result == 0 || errno != ETIMEDOUT;
}

void futex_wake(const std::atomic<std::uint32_t>* word) noexcept { syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, 1); }

}  // namespace tarry::platform
