#pragma once

#include <tarry/delivery.hpp>
#include <tarry/detail/block.hpp>
#include <tarry/detail/compiler.hpp>
#include <tarry/detail/send.hpp>
#include <tarry/pending_reply.hpp>

#include <compare>

namespace tarry {

/// A reference to an actor of any class: what `Ref` and `Address` share. It takes no messages.
class AnyRef {
 public:
  AnyRef() = default;
  explicit AnyRef(detail::Handle handle) noexcept : handle_{handle} {}

  /// Stops the actor once it has handled the messages sent before.
  void stop() const;

  /// Waits until the actor has ended: its children have, and its destructor has run. Throws inside a handler.
  void join() const;

  /// Whether it was given an actor, which may have stopped since.
  explicit operator bool() const noexcept { return handle_.generation != 0; }

  /// Distinct for each actor that the process has ever had.
  [[nodiscard]] std::uint64_t id() const noexcept { return handle_.generation / detail::generation_step; }

  friend bool operator==(const AnyRef& a, const AnyRef& b) noexcept { return a.id() == b.id(); }
  friend auto operator<=>(const AnyRef& a, const AnyRef& b) noexcept { return a.id() <=> b.id(); }

  /// For the runtime.
  [[nodiscard]] detail::Handle handle() const noexcept { return handle_; }

 protected:
  template <class M>
  [[gnu::always_inline]] bool send_letter(detail::Kind& kind, M&& message) const {
    using Letter = std::decay_t<M>;
    const detail::Handle to = handle_;
    // A small message can take the pool's slow path by value and in a tail call, which keeps it in registers.
    if constexpr (std::is_trivially_copyable_v<Letter> && sizeof(Letter) <= 16) {
      if (detail::bins[detail::bin_of(sizeof(detail::Block<Letter>))].is_empty()) [[unlikely]] {
        return refill_and_send<Letter>(to, kind, std::forward<M>(message));
      }
    }
    return detail::send(to, kind, detail::create<detail::Block<Letter>>(std::in_place, std::forward<M>(message)));
  }

  template <class M>
  Delivery try_send_letter(detail::Kind& kind, M&& message) const {
    const bool running = handle_.is_running();
    return send_letter(kind, std::forward<M>(message)) && running ? Delivery::queued : Delivery::stopped;
  }

  template <class M, class... Fields>
  void forward_request(detail::Kind& kind, detail::ReplyTo<typename M::Reply> reply_to, Fields&&... fields) const {
    detail::send(handle_, kind,
                 detail::create<detail::Block<detail::Request<M>>>(std::in_place, std::move(reply_to),
                                                                   std::forward<Fields>(fields)...));
  }

  template <class M, class... Fields>
  auto send_request(detail::Kind& kind, Fields&&... fields) const {
    using Reply = typename M::Reply;
    auto* const slot = detail::create<detail::ReplySlot<Reply>>();
    PendingReply<Reply> pending{slot, handle_};
    forward_request<M>(kind, detail::ReplyTo<Reply>{slot}, std::forward<Fields>(fields)...);
    if constexpr ((detail::is_fragile<Fields>() || ...)) {
      return detail::FragileReply<Reply>{std::move(pending)};
    } else {
      return pending;
    }
  }

 private:
  template <class M>
  [[gnu::noinline]] static bool refill_and_send(detail::Handle to, detail::Kind& kind, M message) {
    return detail::send(to, kind, detail::create<detail::Block<M>>(std::in_place, std::move(message)));
  }

  detail::Handle handle_;
};

}  // namespace tarry

template <>
struct std::hash<tarry::AnyRef> {
  std::size_t operator()(const tarry::AnyRef& ref) const noexcept { return ref.id(); }
};
