#pragma once

#include <tarry/delivery.hpp>
#include <tarry/detail/envelope.hpp>
#include <tarry/detail/send.hpp>
#include <tarry/pending_reply.hpp>

#include <compare>

namespace tarry::detail {

/// What `Ref` and `Address` share: everything that does not depend on the actor's class.
class Reference {
 public:
  /// Stops the actor once it has handled the messages sent before.
  void stop() const;

  /// Waits until the actor has ended: its children have, and its destructor has run. Throws inside a handler.
  void join() const;

  /// Whether it was given an actor, which may have stopped since.
  explicit operator bool() const noexcept { return handle_.generation != 0; }

  /// Distinct for each actor that the process has ever had.
  [[nodiscard]] std::uint64_t id() const noexcept { return handle_.generation / generation_step; }

  friend bool operator==(const Reference& a, const Reference& b) noexcept { return a.id() == b.id(); }
  friend auto operator<=>(const Reference& a, const Reference& b) noexcept { return a.id() <=> b.id(); }

 protected:
  Reference() = default;
  explicit Reference(Handle handle) noexcept : handle_{handle} {}

  template <class M>
  [[gnu::always_inline]] bool send_letter(Kind& kind, M&& message) const {
    const Handle to = handle_;
    return send(to, kind, create<Letter<std::decay_t<M>>>(std::in_place, std::forward<M>(message)));
  }

  template <class M>
  Delivery try_send_letter(Kind& kind, M&& message) const {
    const bool running = handle_.cell->generation.load(std::memory_order_relaxed) == handle_.generation;
    return send_letter(kind, std::forward<M>(message)) && running ? Delivery::queued : Delivery::stopped;
  }

  template <class M, class... Fields>
  auto send_request(Kind& kind, Fields&&... fields) const {
    using Reply = typename M::Reply;
    auto* const slot = create<ReplySlot<Reply>>();
    PendingReply<Reply> pending{slot};
    send(handle_, kind, create<Request<M>>(ReplyTo<Reply>{slot}, std::forward<Fields>(fields)...));
    return pending;
  }

 private:
  Handle handle_;
};

}  // namespace tarry::detail
