// Settles the race between a reply and the thread that may give up waiting for it.
//
// Invariants
//   R1  The replier calls answer() once, after writing the result. The asker calls abandon() at most once.
//   R2  Exactly one of them is left with the result and frees it: the replier if answer() says that the asker has
//       gone, otherwise the asker.
//   R3  If prepare_to_sleep() or prepare_to_suspend() succeeded before answer(), answer() says to wake the asker.
//   R4  The slot may be freed as soon as it is answered, so the replier reads a suspended asker's waker before that.
//
// Field     Written by        Read by
// state_    asker, replier    asker, replier
#pragma once

#include <tarry/detail/atomics.hpp>

#include <cstdint>

namespace tarry::detail {

enum class Asker : std::uint8_t { awake, asleep, suspended, gone };

template <class Atomics = StdAtomics>
class Rendezvous {
 public:
  /// The value of word() while the asker may sleep.
  static constexpr std::uint32_t asleep = static_cast<std::uint32_t>(Asker::asleep);

  template <class ReadWaker>
  [[nodiscard]] Asker answer(ReadWaker read_waker) noexcept {
    // Acquire: pairs with the release in prepare_to_suspend(), for the waker, and in abandon(), to free the slot.
    std::uint32_t state = state_.load(std::memory_order_acquire);
    do {
      if (state == suspended) read_waker();
      // Release: pairs with the acquires in is_answered() and abandon(), which must see the result.
    } while (state != gone &&
             !state_.compare_exchange_weak(state, answered, std::memory_order_acq_rel, std::memory_order_acquire));
    return static_cast<Asker>(state);
  }

  [[nodiscard]] bool is_answered() const noexcept { return state_.load(std::memory_order_acquire) == answered; }

  /// Returns false if the answer has come. is_answered() must still be called before the result is read.
  [[nodiscard]] bool prepare_to_sleep() noexcept {
    std::uint32_t expected = awake;
    return state_.compare_exchange_strong(expected, asleep, std::memory_order_relaxed, std::memory_order_relaxed);
  }

  /// The same for a coroutine, which has written its waker.
  [[nodiscard]] bool prepare_to_suspend() noexcept {
    std::uint32_t expected = awake;
    return state_.compare_exchange_strong(expected, suspended, std::memory_order_release, std::memory_order_relaxed);
  }

  /// Returns false if the answer came first.
  [[nodiscard]] bool abandon() noexcept { return state_.exchange(gone, std::memory_order_acq_rel) != answered; }

  /// The word to sleep on.
  [[nodiscard]] const auto& word() const noexcept { return state_; }

 private:
  static constexpr std::uint32_t awake = static_cast<std::uint32_t>(Asker::awake);
  static constexpr std::uint32_t suspended = static_cast<std::uint32_t>(Asker::suspended);
  static constexpr std::uint32_t gone = static_cast<std::uint32_t>(Asker::gone);
  static constexpr std::uint32_t answered = gone + 1;

  typename Atomics::template Atomic<std::uint32_t> state_{awake};
};

}  // namespace tarry::detail
