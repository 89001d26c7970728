#pragma once

#include "platform/futex.hpp"

namespace tarry::scheduler {

/// How a worker sleeps. One that waits for other events as well can take the place of the default.
class Parker {
 public:
  virtual ~Parker() = default;

  /// Sleeps until wake() and consumes it, or returns false at the deadline.
  virtual bool wait(platform::Time deadline) = 0;

  /// Ends the current or the next wait. The parker may be destroyed as soon as that wait can return.
  virtual void wake() noexcept = 0;
};

class FutexParker final : public Parker {
 public:
  bool wait(platform::Time deadline) override {
    // Acquire: pairs with the release in wake(), the waker's last touch.
    while (woken_.exchange(0, std::memory_order_acquire) == 0) {
      if (!platform::futex_wait(woken_, 0, deadline)) return false;
    }
    return true;
  }

  void wake() noexcept override {
    const auto* const word = &woken_;
    woken_.store(1, std::memory_order_release);
    platform::futex_wake(word);
  }

 private:
  std::atomic<std::uint32_t> woken_{0};
};

}  // namespace tarry::scheduler
