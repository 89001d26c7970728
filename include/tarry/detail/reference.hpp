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

  friend Handle handle_of(const Reference& reference) noexcept { return reference.handle_; }

 protected:
  Reference() = default;
  explicit Reference(Handle handle) noexcept : handle_{handle} {}

  template <class M>
  [[gnu::always_inline]] bool send_letter(Kind& kind, M&& message) const {
    using Letter = std::decay_t<M>;
    const Handle to = handle_;
    // A small message can take the pool's slow path by value and in a tail call, which keeps it in registers.
    if constexpr (std::is_trivially_copyable_v<Letter> && sizeof(Letter) <= 16) {
      if (bins[bin_of(sizeof(Block<Letter>))].is_empty()) [[unlikely]] {
        return refill_and_send<Letter>(to, kind, std::forward<M>(message));
      }
    }
    return send(to, kind, create<Block<Letter>>(std::in_place, std::forward<M>(message)));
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
    PendingReply<Reply> pending{slot, handle_.generation};
    send(handle_, kind,
         create<Block<Request<M>>>(std::in_place, ReplyTo<Reply>{slot}, std::forward<Fields>(fields)...));
    return pending;
  }

 private:
  template <class M>
  [[gnu::noinline]] static bool refill_and_send(Handle to, Kind& kind, M message) {
    return send(to, kind, create<Block<M>>(std::in_place, std::move(message)));
  }

  Handle handle_;
};

}  // namespace tarry::detail
