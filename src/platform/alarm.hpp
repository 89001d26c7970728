#pragma once

#include "platform/clock.hpp"

namespace tarry::platform {

/// A timer that one thread waits on, and that others set and cancel without waking it.
class Alarm {
 public:
  /// Throws std::system_error.
  Alarm();
  Alarm(const Alarm&) = delete;
  Alarm& operator=(const Alarm&) = delete;
  ~Alarm();

  /// Rings after `delay`, and then every `period`. A zero for either means never.
  void set(Duration delay, Duration period) const noexcept;

  /// Sleeps until it rings.
  void wait() const noexcept;

 private:
  int descriptor_;
};

}  // namespace tarry::platform
