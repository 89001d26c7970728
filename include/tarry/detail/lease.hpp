// A thread's right to a worker, which another thread can take away while it is in a handler.
//
// Invariants
//   L1  A thread touches its worker only between an enter() that returned true and the next leave().
//   L2  Once suspend() has returned true, the thread is not inside, and the rescuer has the worker. It goes on to
//       restore() or revoke() the lease before it lets go of the dispatcher's lock.
//   L3  enter() waits while the lease is suspended, so it fails only when the thread has really lost its worker.
//   L4  User code never runs inside, so a thread that is stuck is outside. Entries do not nest.
//
// Field      Written by                         Read by
// token_     thread, rescuer: under the lock    thread, rescuer
// inside_    thread                             rescuer
// fenced_    thread, before its first grant     thread, rescuer
#pragma once

#include <tarry/detail/atomics.hpp>

#include <cstdint>

namespace tarry::detail {

template <class Atomics = StdAtomics>
class Lease {
 public:
  /// Makes enter() pay for the ordering itself, for systems that have no asymmetric fence.
  void use_full_fences() noexcept { fenced_ = true; }

  /// Gives the calling thread `worker`, and leaves it inside. Under the lock.
  void grant(const void* worker) noexcept {
    inside_.store(true, std::memory_order_relaxed);
    token_.store(token_for(worker), std::memory_order_relaxed);
  }

  /// Gives the worker up, from inside. Under the lock.
  void resign() noexcept {
    revoke();
    leave();
  }

  /// Like enter(), but it always fails where full fences are in use, which spares the common case a test.
  [[nodiscard]] bool try_enter(const void* worker) noexcept {
    // The store and the load pair with those in suspend(): one of the two threads sees the other's store.
    inside_.store(true, std::memory_order_relaxed);
    Atomics::light_fence();
    return token_.load(std::memory_order_acquire) == reinterpret_cast<std::uintptr_t>(worker);
  }

  /// Returns whether the thread holds `worker`. Either way, leave() follows.
  [[nodiscard]] bool enter(const void* worker) noexcept {
    if (try_enter(worker)) [[likely]] {
      return true;
    }
    return enter_slowly(worker);
  }

  void leave() noexcept {
    // Release: pairs with the load in suspend(), which must see what was done to the worker.
    inside_.store(false, std::memory_order_release);
  }

  /// Stops the thread from entering, unless it is inside or `heavy_fence()` fails.
  template <class HeavyFence>
  [[nodiscard]] bool suspend(const void* worker, HeavyFence heavy_fence) noexcept {
    token_.store(suspended, std::memory_order_seq_cst);
    if ((fenced_ || heavy_fence()) && !inside_.load(std::memory_order_seq_cst)) return true;
    restore(worker);
    return false;
  }

  void restore(const void* worker) noexcept {
    // Release: pairs with the loads of the token, so that the thread's writes follow what the rescuer did.
    token_.store(token_for(worker), std::memory_order_release);
  }

  void revoke() noexcept { token_.store(revoked, std::memory_order_relaxed); }

 private:
  // Not zero, which is the home of a closed mailbox.
  static constexpr std::uintptr_t revoked = 1;
  static constexpr std::uintptr_t needs_fence = 2;
  static constexpr std::uintptr_t suspended = 3;

  [[gnu::noinline]] bool enter_slowly(const void* worker) noexcept {
    for (;; Atomics::yield()) {
      const std::uintptr_t token = token_.load(std::memory_order_relaxed);
      if (token == token_for(worker)) {
        inside_.store(true, std::memory_order_seq_cst);
        if (token_.load(std::memory_order_seq_cst) == token) return true;
      } else if (token != suspended) {
        return false;
      }
      leave();
    }
  }

  [[nodiscard]] std::uintptr_t token_for(const void* worker) const noexcept {
    return reinterpret_cast<std::uintptr_t>(worker) | (fenced_ ? needs_fence : 0);
  }

  typename Atomics::template Atomic<std::uintptr_t> token_{revoked};
  typename Atomics::template Atomic<bool> inside_{false};
  bool fenced_ = false;
};

}  // namespace tarry::detail
