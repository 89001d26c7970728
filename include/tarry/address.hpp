#pragma once

#include <tarry/ref.hpp>

namespace tarry {
namespace detail {

/// How one message reaches the actor behind an address.
struct Route {
  Kind* letter;
  Kind* request;
};

template <class Actor, class M>
consteval Route make_route() {
  if constexpr (!check_handler<Actor, M>()) {
    return {};
  } else if constexpr (Askable<M>) {
    return {&letter_kind<Actor, M>, &request_kind<Actor, M>};
  } else {
    return {&letter_kind<Actor, M>, nullptr};
  }
}

template <class Actor, class M>
inline constexpr Route route = make_route<Actor, M>();

/// The class behind an empty address. No message reaches it, so its kinds can only be discarded.
template <class Contents, class M>
inline constinit Kind undeliverable = make_kind<Contents>(nullptr, "nobody", type_name<M>());

template <class M>
inline constexpr Route no_route{&undeliverable<M, M>, nullptr};
template <Askable M>
inline constexpr Route no_route<M>{&undeliverable<M, M>, &undeliverable<Request<M>, M>};

}  // namespace detail

/// A reference to any actor that takes all of `Messages`. It has the calls of `Ref`.
template <class... Messages>
class Address : public AnyRef {
  template <class M>
  static constexpr bool takes = (std::is_same_v<M, Messages> || ...);

 public:
  /// Refers to nobody. What is sent to it is a dead letter.
  Address() noexcept : routes_{&detail::no_route<Messages>...} {}

  template <class A>
  Address(const Ref<A>& ref) noexcept : AnyRef{ref}, routes_{&detail::route<A, Messages>...} {}

  /// Narrows an address that takes these messages and perhaps more.
  template <class... Others>
  Address(const Address<Others...>& wider) noexcept : AnyRef{wider}, routes_{&wider.template route_of<Messages>()...} {}

  template <class M>
  void tell(M&& message) const {
    send_letter(*route_of<std::decay_t<M>>().letter, std::forward<M>(message));
  }

  template <class M>
  [[nodiscard]] Delivery try_tell(M&& message) const {
    return try_send_letter(*route_of<std::decay_t<M>>().letter, std::forward<M>(message));
  }

  template <class M, class... Fields>
  [[nodiscard]] auto ask(Fields&&... fields) const {
    if constexpr (detail::check_askable<Address, M>()) {
      return send_request<M>(*route_of<M>().request, std::forward<Fields>(fields)...);
    } else {
      return PendingReply<int>{nullptr};
    }
  }

  template <class M, class... Fields>
  void forward(Responder<typename M::Reply> responder, Fields&&... fields) const {
    forward_request<M>(*route_of<M>().request, std::move(responder).release(), std::forward<Fields>(fields)...);
  }

 private:
  template <class...>
  friend class Address;
  template <class>
  friend class Topic;

  template <class M>
  [[nodiscard]] const detail::Route& route_of() const noexcept {
    static_assert(takes<M>, "tarry: the address does not take this message");
    std::size_t index = 0;
    static_cast<void>(((std::is_same_v<M, Messages> || (++index, false)) || ...));
    return *routes_[index];
  }

  std::array<const detail::Route*, sizeof...(Messages)> routes_;
};

}  // namespace tarry

template <class... Messages>
struct std::hash<tarry::Address<Messages...>> {
  std::size_t operator()(const tarry::Address<Messages...>& address) const noexcept { return address.id(); }
};
