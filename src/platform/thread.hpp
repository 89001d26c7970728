#pragma once

#include "platform/clock.hpp"

namespace tarry::platform {

/// Names the calling thread for debuggers and `top`, in 15 characters at most.
void name_thread(const char* name) noexcept;

/// Lets any thread see what the one that made it is doing, for as long as that one lives.
class ThreadProbe {
 public:
  ThreadProbe() noexcept;

  [[nodiscard]] int id() const noexcept { return id_; }
  [[nodiscard]] Duration cpu_time() const noexcept;

  /// Whether it is running or waits for a CPU, as opposed to sleeping in the kernel.
  [[nodiscard]] bool is_runnable() const;

 private:
  int id_;
  int clock_ = 0;
};

}  // namespace tarry::platform
