// A thread's right to a worker, which another thread can take away while it is in a handler.
//
// Invariants
//   L1  A thread touches its worker only between an enter() that returned true and the next leave().
//   L2  Once revoke() has returned true, the thread is not inside, and every enter() fails until the next grant().
//   L3  A revoke() that fails may still make one enter() fail. A sender then uses the shared lane, which is always
//       right. A thread that needs to know asks again under the lock that rescuers hold.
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
    token_.store(revoked, std::memory_order_relaxed);
    leave();
  }

  /// Like enter(), but it always fails where full fences are in use, which spares the common case a test.
  [[nodiscard]] bool try_enter(const void* worker) noexcept {
    // The store and the load pair with those in revoke(): one of the two threads sees the other's store.
    inside_.store(true, std::memory_order_relaxed);
    Atomics::light_fence();
    return token_.load(std::memory_order_relaxed) == reinterpret_cast<std::uintptr_t>(worker);
  }

  /// Returns whether the thread holds `worker`. Either way, leave() follows.
  [[nodiscard]] bool enter(const void* worker) noexcept {
    if (try_enter(worker)) [[likely]] {
      return true;
    }
    if (!fenced_) return false;
    inside_.store(true, std::memory_order_seq_cst);
    return token_.load(std::memory_order_seq_cst) == token_for(worker);
  }

  void leave() noexcept {
    // Release: pairs with the load in revoke(), which must see what was done to the worker.
    inside_.store(false, std::memory_order_release);
  }

  /// Takes the worker, unless its thread is inside.
  template <class HeavyFence>
  [[nodiscard]] bool revoke(HeavyFence heavy_fence) noexcept {
    const std::uintptr_t token = token_.load(std::memory_order_relaxed);
    token_.store(revoked, std::memory_order_seq_cst);
    if (!fenced_) heavy_fence();
    if (!inside_.load(std::memory_order_seq_cst)) return true;
    token_.store(token, std::memory_order_relaxed);
    return false;
  }

 private:
  // Not zero, which is the home of a closed mailbox.
  static constexpr std::uintptr_t revoked = 1;
  static constexpr std::uintptr_t needs_fence = 2;

  [[nodiscard]] std::uintptr_t token_for(const void* worker) const noexcept {
    return reinterpret_cast<std::uintptr_t>(worker) | (fenced_ ? needs_fence : 0);
  }

  typename Atomics::template Atomic<std::uintptr_t> token_{revoked};
  typename Atomics::template Atomic<bool> inside_{false};
  bool fenced_ = false;
};

}  // namespace tarry::detail
