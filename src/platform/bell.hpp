#pragma once

#include "platform/clock.hpp"

namespace tarry::platform {

/// A timer that one thread waits on, and that others set and cancel without waking it.
class Bell {
 public:
  /// Throws std::system_error.
  Bell();
  Bell(const Bell&) = delete;
  Bell& operator=(const Bell&) = delete;
  ~Bell();

  /// Rings after `delay`, and then every `period`. A zero for either means never.
  void set(Duration delay, Duration period) const noexcept;

  /// Sleeps until it rings.
  void wait() const noexcept;

 private:
  int descriptor_;
};

}  // namespace tarry::platform
