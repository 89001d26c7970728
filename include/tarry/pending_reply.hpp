#pragma once

#include <tarry/detail/context.hpp>
#include <tarry/detail/reply.hpp>
#include <tarry/result.hpp>

#include <chrono>

namespace tarry {

/// The reply to an ask that has been sent. Dropping it gives the reply up.
template <class T>
class [[nodiscard]] PendingReply {
 public:
  explicit PendingReply(detail::ReplySlot<T>* slot, detail::Generation actor = 0) noexcept
      : slot_{slot}, actor_{actor} {}
  PendingReply(PendingReply&& other) noexcept
      : slot_{std::exchange(other.slot_, nullptr)}, actor_{other.actor_}, timeout_{other.timeout_} {}
  PendingReply& operator=(PendingReply other) noexcept {
    std::swap(slot_, other.slot_);
    actor_ = other.actor_;
    timeout_ = other.timeout_;
    return *this;
  }
  ~PendingReply() {
    if (slot_ != nullptr && !slot_->rendezvous.abandon()) detail::destroy(slot_);
  }

  /// Replaces the time-out of 30 seconds, which runs from the call of `get()`.
  template <class Rep, class Period>
  PendingReply within(std::chrono::duration<Rep, Period> timeout) noexcept {
    constexpr std::chrono::duration<double> century = std::chrono::years{100};
    timeout_ = std::chrono::ceil<std::chrono::nanoseconds>(
        std::clamp<std::chrono::duration<double>>(timeout, century.zero(), century));
    return std::move(*this);
  }

  /// Waits for the reply, an error or the time-out. Call it once, outside the runtime.
  Result<T> get() {
    if (slot_ == nullptr) throw std::logic_error{"tarry: this reply has already been taken"};
    if (detail::context.cell != nullptr) return detail::make_error(Errc::would_block);
    detail::ReplySlot<T>* const slot = std::exchange(slot_, nullptr);
    if (!detail::wait_for_reply(slot->rendezvous, actor_, timeout_) && slot->rendezvous.abandon()) {
      return detail::make_error(Errc::timed_out);
    }
    const detail::Owned answered{slot};
    return std::move(*answered->result);
  }

 private:
  detail::ReplySlot<T>* slot_;
  detail::Generation actor_;  // Whose system says whether to spin. With nobody, get() sleeps at once.
  std::chrono::nanoseconds timeout_ = std::chrono::seconds{30};
};

}  // namespace tarry
