#pragma once

#include <tarry/any_ref.hpp>
#include <tarry/detail/dispatch.hpp>

namespace tarry {

/// A reference to an actor of class `A`, which may be incomplete. It is a plain value: any thread may copy and use it,
/// also after the actor or its system has gone. See `AnyRef` for `stop`, `join` and comparison.
template <class A>
class Ref : public AnyRef {
 public:
  /// Refers to nobody. What is sent to it is a dead letter.
  Ref() = default;
  explicit Ref(detail::Handle handle) noexcept : AnyRef{handle} {}

  /// Sends a message.
  template <class M>
  void tell(M&& message) const {
    if constexpr (detail::check_handler<A, std::decay_t<M>>()) {
      send_letter(detail::letter_kind<A, std::decay_t<M>>, std::forward<M>(message));
    }
  }

  /// Sends a message without ever waiting, and says what happened to it.
  template <class M>
  [[nodiscard]] Delivery try_tell(M&& message) const {
    if constexpr (detail::check_handler<A, std::decay_t<M>>()) {
      return try_send_letter(detail::letter_kind<A, std::decay_t<M>>, std::forward<M>(message));
    } else {
      return Delivery::stopped;
    }
  }

  /// Builds an `M` from `fields` and sends it. Returns a `PendingReply<M::Reply>`.
  template <class M, class... Fields>
  [[nodiscard]] auto ask(Fields&&... fields) const {
    if constexpr (detail::check_handler<A, M>() && detail::check_askable<A, M>()) {
      return send_request<M>(detail::request_kind<A, M>, std::forward<Fields>(fields)...);
    } else {
      return PendingReply<int>{nullptr};
    }
  }

  /// Builds an `M` from `fields` and asks it, for whoever `responder` owes an answer.
  template <class M, class... Fields>
  void forward(Responder<typename M::Reply> responder, Fields&&... fields) const {
    if constexpr (detail::check_handler<A, M>()) {
      forward_request<M>(detail::request_kind<A, M>, std::move(responder).release(), std::forward<Fields>(fields)...);
    }
  }
};

}  // namespace tarry

template <class A>
struct std::hash<tarry::Ref<A>> {
  std::size_t operator()(const tarry::Ref<A>& ref) const noexcept { return ref.id(); }
};
