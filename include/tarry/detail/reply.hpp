#pragma once

#include <tarry/detail/context.hpp>
#include <tarry/detail/rendezvous.hpp>
#include <tarry/detail/wait.hpp>
#include <tarry/result.hpp>

#include <chrono>
#include <optional>

namespace tarry::detail {

/// Where a reply meets its asker.
template <class T>
struct ReplySlot {
  ReplySlot() {}  // NOLINT(modernize-use-equals-default): that would zero the result's storage

  Rendezvous<> rendezvous;
  std::optional<Result<T>> result;
  Waker waker;  ///< Set by an asker that is a coroutine.
};

/// Publishes a slot's result and wakes the asker. Returns false if the asker has gone, and left the slot to the caller.
bool publish_reply(Rendezvous<>& rendezvous, const Waker& waker) noexcept;

/// Blocks an outside thread until the reply of `actor` or the time-out. Returns whether the reply came. A simulation
/// may throw.
bool wait_for_reply(Rendezvous<>& rendezvous, Generation actor, std::chrono::nanoseconds timeout);

/// Counts a reply that nobody waits for as a dead letter, in the system of the actor that owed it.
void report_late_reply(std::string_view message, std::string_view actor, Generation responder) noexcept;

/// The standard error for `code`.
Error make_error(Errc code);

/// The exception that is being handled, as an error.
Error current_error();

enum class Answer { received, late, not_asked };

/// The duty to answer an ask, or none. Dropping it answers that the actor has stopped, so every ask ends.
template <class T>
class ReplyTo {
 public:
  ReplyTo() = default;
  explicit ReplyTo(ReplySlot<T>* slot) noexcept : slot_{slot} {}
  ReplyTo(ReplyTo&& other) noexcept : slot_{std::exchange(other.slot_, nullptr)} {}
  ReplyTo& operator=(ReplyTo other) noexcept {
    std::swap(slot_, other.slot_);
    return *this;
  }
  ~ReplyTo() {
    if (slot_ != nullptr) answer(make_error(Errc::stopped));
  }

  [[nodiscard]] const void* identity() const noexcept { return slot_; }

  /// Takes a `T`, a `Result<T>`, an `Error` or, if `T` is void, nothing.
  template <class... Value>
  Answer answer(Value&&... value) {
    if (slot_ == nullptr) return Answer::not_asked;
    if constexpr ((is_plain_reply<std::remove_cvref_t<Value>> || ...)) {
      slot_->result.emplace(tl::in_place, std::forward<Value>(value)...);
    } else {
      slot_->result.emplace(std::forward<Value>(value)...);
    }
    ReplySlot<T>* const slot = std::exchange(slot_, nullptr);
    if (publish_reply(slot->rendezvous, slot->waker)) return Answer::received;
    destroy(slot);
    return Answer::late;
  }

  /// Answers with the exception that is being handled, or throws it on if no asker receives it.
  void fail_or_rethrow() {
    if (answer(current_error()) != Answer::received) throw;
  }

  /// Answers with what `produce` returns or throws.
  template <class Produce>
  void answer_with(const Kind& kind, Produce produce) {
    Answer outcome = Answer::not_asked;
    try {
      if constexpr (std::is_void_v<decltype(produce())>) {
        produce();
        outcome = answer();
      } else {
        outcome = answer(produce());
      }
    } catch (...) {
      return fail_or_rethrow();
    }
    if (outcome == Answer::late) report_late_reply(kind.message, kind.actor, context.accepted);
  }

 private:
  template <class Value>
  static constexpr bool is_plain_reply = !std::is_same_v<Value, Result<T>> && !std::is_same_v<Value, Error>;

  ReplySlot<T>* slot_ = nullptr;
};

/// The ask that the running handler serves, so that `stash` and a dropped `Responder` can find its reply channel.
struct Serving {
  const Kind* kind;
  void* reply_to;                   ///< A `ReplyTo` of the kind's reply type.
  const void* lent_slot = nullptr;  ///< Its identity, while the handler has it as a `Responder`.
};

}  // namespace tarry::detail
