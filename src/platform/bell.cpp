#include "platform/bell.hpp"

#include "platform/timespec.hpp"

#include <sys/timerfd.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <system_error>

namespace tarry::platform {

Bell::Bell() : descriptor_{timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC)} {
  if (descriptor_ < 0) throw std::system_error{errno, std::generic_category(), "tarry: cannot create a timer"};
}

Bell::~Bell() { close(descriptor_); }

void Bell::set(Duration delay, Duration period) const noexcept {
  const itimerspec setting{.it_interval = to_timespec(period), .it_value = to_timespec(delay)};
  timerfd_settime(descriptor_, 0, &setting, nullptr);
}

void Bell::wait() const noexcept {
  std::uint64_t rings = 0;
  while (read(descriptor_, &rings, sizeof rings) < 0 && errno == EINTR) {
  }
}

}  // namespace tarry::platform
