#pragma once

#include "platform/processor.hpp"

#include <atomic>
#include <thread>

namespace tarry::platform {

/// For sections far shorter than the sleep that a contended std::mutex goes into at once.
class SpinLock {
 public:
  void lock() noexcept {
    // Acquire: pairs with the release in unlock().
    while (locked_.exchange(true, std::memory_order_acquire)) {
      for (int spins = 0; locked_.load(std::memory_order_relaxed); ++spins) {
        if (spins < spins_before_yield) {
          relax();
        } else {
          std::this_thread::yield();
        }
      }
    }
  }

  void unlock() noexcept { locked_.store(false, std::memory_order_release); }

 private:
  static constexpr int spins_before_yield = 200;  // A guess: a few microseconds, after which the holder is descheduled.

  std::atomic<bool> locked_{false};
};

}  // namespace tarry::platform
