#pragma once

#include <tarry/detail/context.hpp>
#include <tarry/detail/duration.hpp>
#include <tarry/detail/reply.hpp>
#include <tarry/result.hpp>

namespace tarry {

/// The reply to an ask that has been sent. Take it once: with `co_await` in a handler, or `get()` outside the runtime.
/// Dropping it gives the reply up.
template <class T>
class [[nodiscard]] PendingReply {
 public:
  using Outcome = Result<T>;

  explicit PendingReply(detail::ReplySlot<T>* slot, detail::Handle asked = {}) noexcept : slot_{slot}, asked_{asked} {}
  PendingReply(PendingReply&& other) noexcept
      : slot_{std::exchange(other.slot_, nullptr)}, asked_{other.asked_}, timeout_{other.timeout_} {}
  PendingReply& operator=(PendingReply other) noexcept {
    std::swap(slot_, other.slot_);
    asked_ = other.asked_;
    timeout_ = other.timeout_;
    return *this;
  }
  ~PendingReply() {
    if (slot_ != nullptr && !slot_->rendezvous.abandon()) detail::destroy(slot_);
  }

  /// Replaces the time-out of 30 seconds, which runs from when the wait begins.
  template <class Rep, class Period>
  PendingReply& within(std::chrono::duration<Rep, Period> timeout) & noexcept {
    timeout_ = detail::to_delay(timeout);
    return *this;
  }

  template <class Rep, class Period>
  PendingReply within(std::chrono::duration<Rep, Period> timeout) && noexcept {
    return std::move(within(timeout));
  }

  /// Blocks until the reply, an error or the time-out.
  Result<T> get() {
    detail::ReplySlot<T>& slot = unused_slot();
    if (detail::context.cell != nullptr) return detail::make_error(Errc::would_block);
    detail::wait_for_reply(slot.rendezvous, asked_.generation, timeout_);
    return take();
  }

  class Awaiter {
   public:
    explicit Awaiter(PendingReply& pending) noexcept : pending_{pending} {}

    [[nodiscard]] bool await_ready() { return pending_.unused_slot().rendezvous.is_answered(); }

    bool await_suspend(std::coroutine_handle<> coroutine) {
      wait_.begin(coroutine, pending_.timeout_, pending_.asked_, &pending_.slot_->waker);
      return pending_.slot_->rendezvous.prepare_to_suspend();
    }

    Result<T> await_resume() {
      wait_.end();
      return pending_.take();
    }

   private:
    PendingReply& pending_;  // The operand of a co_await outlives it.
    detail::Wait wait_;
  };

  Awaiter awaiter() && noexcept { return Awaiter{*this}; }

 private:
  detail::ReplySlot<T>& unused_slot() {
    if (slot_ == nullptr) throw std::logic_error{"tarry: this reply has already been taken"};
    return *slot_;
  }

  // Ends the wait.
  Result<T> take() {
    detail::ReplySlot<T>* const slot = std::exchange(slot_, nullptr);
    if (!slot->rendezvous.is_answered() && slot->rendezvous.abandon()) return detail::make_error(Errc::timed_out);
    const detail::Owned answered{slot};
    return std::move(*answered->result);
  }

  detail::ReplySlot<T>* slot_;
  detail::Handle asked_;
  std::chrono::nanoseconds timeout_ = std::chrono::seconds{30};
};

namespace detail {

/// What an ask returns if its arguments were fragile. It can be awaited only once it has a name.
template <class T>
class [[nodiscard]] FragileReply : public PendingReply<T> {
 public:
  using Fragile = void;

  explicit FragileReply(PendingReply<T>&& pending) noexcept : PendingReply<T>{std::move(pending)} {}

  using PendingReply<T>::within;

  template <class Rep, class Period>
  FragileReply within(std::chrono::duration<Rep, Period> timeout) && noexcept {
    return FragileReply{std::move(within(timeout))};
  }
};

}  // namespace detail
}  // namespace tarry
