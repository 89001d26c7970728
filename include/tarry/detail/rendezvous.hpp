// Settles the race between a reply and the thread that may give up waiting for it.
//
// Invariants
//   R1  The replier calls answer() once, after writing the result. The asker calls abandon() at most once.
//   R2  Exactly one of them is left with the result and frees it: the replier if answer() says that the asker has
//       gone, otherwise the asker.
//   R3  If prepare_to_sleep() succeeded before answer(), answer() says to wake the asker.
//
// Field     Written by        Read by
// state_    asker, replier    asker, replier
#pragma once

#include <tarry/detail/atomics.hpp>

#include <cstdint>

namespace tarry::detail {

enum class Asker : std::uint8_t { awake, asleep, gone };

template <class Atomics = StdAtomics>
class Rendezvous {
 public:
  /// The value of word() while the asker may sleep.
  static constexpr std::uint32_t asleep = static_cast<std::uint32_t>(Asker::asleep);

  [[nodiscard]] Asker answer() noexcept {
    // Release: pairs with the acquires in is_answered() and abandon(), which must see the result.
    // Acquire: pairs with the release in abandon(), after which the replier frees the slot.
    return static_cast<Asker>(state_.exchange(answered, std::memory_order_acq_rel));
  }

  [[nodiscard]] bool is_answered() const noexcept { return state_.load(std::memory_order_acquire) == answered; }

  /// Returns false if the answer has come. is_answered() must still be called before the result is read.
  [[nodiscard]] bool prepare_to_sleep() noexcept {
    std::uint32_t expected = awake;
    return state_.compare_exchange_strong(expected, asleep, std::memory_order_relaxed, std::memory_order_relaxed);
  }

  /// Returns false if the answer came first.
  [[nodiscard]] bool abandon() noexcept { return state_.exchange(gone, std::memory_order_acq_rel) != answered; }

  /// The word to sleep on.
  [[nodiscard]] const auto& word() const noexcept { return state_; }

 private:
  static constexpr std::uint32_t awake = static_cast<std::uint32_t>(Asker::awake);
  static constexpr std::uint32_t gone = static_cast<std::uint32_t>(Asker::gone);
  static constexpr std::uint32_t answered = gone + 1;

  typename Atomics::template Atomic<std::uint32_t> state_{awake};
};

}  // namespace tarry::detail
