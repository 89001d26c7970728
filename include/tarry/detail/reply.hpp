#pragma once

#include <tarry/detail/message.hpp>
#include <tarry/detail/pool.hpp>
#include <tarry/detail/rendezvous.hpp>
#include <tarry/result.hpp>

#include <chrono>
#include <optional>

namespace tarry::detail {

/// Where a reply meets its asker.
template <class T>
struct ReplySlot {
  Rendezvous<> rendezvous;
  std::optional<Result<T>> result;
};

/// Publishes a slot's result and wakes the asker. Returns false if the asker has gone, and left the slot to the caller.
bool publish_reply(Rendezvous<>& rendezvous) noexcept;

/// Blocks an outside thread until the reply of `actor` or the time-out. Returns whether the reply came.
bool wait_for_reply(Rendezvous<>& rendezvous, Generation actor, std::chrono::nanoseconds timeout) noexcept;

/// Counts a reply that nobody waits for as a dead letter.
void report_late_reply(const Kind& kind) noexcept;

/// The standard error for `code`.
Error make_error(Errc code);

/// The exception that is being handled, as an error.
Error current_error();

/// The duty to answer an ask. Dropping it answers that the actor has stopped, so every ask ends.
template <class T>
class ReplyTo {
 public:
  explicit ReplyTo(ReplySlot<T>* slot) noexcept : slot_{slot} {}
  ReplyTo(ReplyTo&& other) noexcept : slot_{std::exchange(other.slot_, nullptr)} {}
  ReplyTo& operator=(ReplyTo&&) = delete;
  ~ReplyTo() {
    if (slot_ != nullptr) answer(make_error(Errc::stopped));
  }

  /// Returns whether the asker was still there.
  template <class... Value>
  bool answer(Value&&... value) {
    slot_->result.emplace(std::forward<Value>(value)...);
    ReplySlot<T>* const slot = std::exchange(slot_, nullptr);
    if (publish_reply(slot->rendezvous)) return true;
    destroy(slot);
    return false;
  }

 private:
  ReplySlot<T>* slot_;
};

}  // namespace tarry::detail
