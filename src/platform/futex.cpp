#include "platform/futex.hpp"

#include "platform/timespec.hpp"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

namespace tarry::platform {

bool futex_wait(const std::atomic<std::uint32_t>& word, std::uint32_t expected, Time deadline) noexcept {
  // The bitset form takes an absolute time on CLOCK_MONOTONIC, which is steady_clock.
  const timespec until = to_timespec(deadline.time_since_epoch());
  const long result = syscall(SYS_futex, &word, FUTEX_WAIT_BITSET_PRIVATE, expected,
                              deadline == never ? nullptr : &until, nullptr, FUTEX_BITSET_MATCH_ANY);
  return result == 0 || errno != ETIMEDOUT;
}

void futex_wake(const std::atomic<std::uint32_t>* word) noexcept { syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, 1); }

}  // namespace tarry::platform
