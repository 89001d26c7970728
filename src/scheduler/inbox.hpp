// Carries notices to a worker, and tells their poster whether the worker needs waking.
//
// Invariants
//   I1  The worker is parked or vacant only while the inbox is empty, so no notice waits for a lost wake-up.
//   I2  Exactly one post() ends each park, unless unpark() or vacate() does. That poster wakes the worker once, and
//       the worker does not go on until it has been woken: so the worker outlives the poster's last touch.
//   I3  A vacant inbox takes nothing. It enters and leaves that state under the dispatcher's lock.
//
// Field    Written by         Read by
// head_    worker, posters    worker, posters
#pragma once

#include <tarry/detail/atomics.hpp>

#include <cstdint>

namespace tarry::scheduler {

enum class Post { queued, must_wake, vacant };

template <class Node, class Atomics = detail::StdAtomics>
class Inbox {
 public:
  [[nodiscard]] Post post(Node* node) noexcept {
    std::uintptr_t head = head_.load(std::memory_order_relaxed);
    do {
      if (head == vacant) return Post::vacant;
      node->next = head > vacant ? reinterpret_cast<Node*>(head) : nullptr;
      // Release: pairs with the acquire in take_all(), which must see the link and whatever the notice announces.
      // Acquire: pairs with the release in park(), so that the poster sees how the worker sleeps.
    } while (!head_.compare_exchange_weak(head, reinterpret_cast<std::uintptr_t>(node), std::memory_order_acq_rel,
                                          std::memory_order_relaxed));
    return head == parked ? Post::must_wake : Post::queued;
  }

  [[nodiscard]] bool has_notices() const noexcept { return head_.load(std::memory_order_relaxed) > vacant; }
  [[nodiscard]] bool is_vacant() const noexcept { return head_.load(std::memory_order_relaxed) == vacant; }

  [[nodiscard]] bool is_asleep() const noexcept {
    const std::uintptr_t head = head_.load(std::memory_order_relaxed);
    return head == parked || head == vacant;
  }

  /// The notices of an awake worker, oldest first.
  [[nodiscard]] Node* take_all() noexcept {
    Node* oldest = nullptr;
    // Acquire: pairs with the release in post().
    for (auto* node = reinterpret_cast<Node*>(head_.exchange(awake, std::memory_order_acquire)); node != nullptr;) {
      Node* const older = node->next;
      node->next = oldest;
      oldest = node;
      node = older;
    }
    return oldest;
  }

  /// Fails if there are notices.
  [[nodiscard]] bool park() noexcept { return change(awake, parked); }

  /// These two fail if a poster has come first, whose wake-up must then be awaited (I2).
  [[nodiscard]] bool unpark() noexcept { return change(parked, awake); }
  [[nodiscard]] bool vacate() noexcept { return change(parked, vacant); }

  void occupy() noexcept { head_.store(awake, std::memory_order_relaxed); }

 private:
  // Values of head_. Any other is the newest notice.
  static constexpr std::uintptr_t awake = 0;
  static constexpr std::uintptr_t parked = 1;
  static constexpr std::uintptr_t vacant = 2;

  bool change(std::uintptr_t from, std::uintptr_t to) noexcept {
    // Release: pairs with the acquire in post().
    return head_.compare_exchange_strong(from, to, std::memory_order_release, std::memory_order_relaxed);
  }

  typename Atomics::template Atomic<std::uintptr_t> head_{vacant};
};

}  // namespace tarry::scheduler
