// Which forms a handler may take, and what is said of those that it may not.
#pragma once

#include <tarry/responder.hpp>
#include <tarry/task.hpp>

namespace tarry::detail {

template <class M>
concept Askable = requires { typename M::Reply; };

template <class Actor, class M>
concept HandlesPlainly = requires(Actor& actor, M&& message) { actor.on(std::move(message)); };

template <class Actor, class M>
concept HandlesWithResponder =
    requires(Actor& actor, M&& message) { actor.on(std::move(message), Responder<typename M::Reply>{}); };

template <class Actor, class M>
using Returned = decltype(std::declval<Actor&>().on(std::declval<M>()));

template <class T>
inline constexpr bool is_task = false;
template <class T>
inline constexpr bool is_task<Task<T>> = true;

template <class From, class To>
concept ConvertsWithoutLoss =
    std::is_convertible_v<From, To> && (!std::is_arithmetic_v<To> || requires { To{std::declval<From>()}; });

template <class T, class Reply>
inline constexpr bool replies_with =
    ConvertsWithoutLoss<T, Reply> || std::is_same_v<std::remove_cvref_t<T>, Result<Reply>>;
template <class T, class Reply>
inline constexpr bool replies_with<Task<T>, Reply> = replies_with<T, Reply>;

template <class Actor, class R, class Parameter>
concept HasOverload = requires { static_cast<R (Actor::*)(Parameter)>(&Actor::on); } || requires {
  static_cast<R (Actor::*)(Parameter) const>(&Actor::on);
} || requires { static_cast<R (*)(Parameter)>(&Actor::on); };

template <class Actor, class M, class R = Returned<Actor, M>>
concept AwaitsOnAReference =
    is_task<R> && !HasOverload<Actor, R, M> && (HasOverload<Actor, R, const M&> || HasOverload<Actor, R, M&&>);

/// Says what is wrong with sending `M` to `Actor`, once. Callers go on only if it returns true.
template <class Actor, class M>
consteval bool check_handler() {
  if constexpr (HandlesWithResponder<Actor, M>) {
    constexpr bool returns_void =
        std::is_void_v<decltype(std::declval<Actor&>().on(std::declval<M>(), Responder<typename M::Reply>{}))>;
    static_assert(returns_void, "tarry: a handler that takes a Responder must return void");
    return returns_void;
  } else if constexpr (!HandlesPlainly<Actor, M>) {
    static_assert(HandlesPlainly<Actor, M>, "tarry: the actor has no public on() that takes this message");
    return false;
  } else if constexpr (AwaitsOnAReference<Actor, M>) {
    static_assert(!AwaitsOnAReference<Actor, M>,
                  "tarry: a coroutine handler must take its message by value, since it outlives the call");
    return false;
  } else if constexpr (Askable<M>) {
    constexpr bool replies = replies_with<Returned<Actor, M>, typename M::Reply>;
    static_assert(replies, "tarry: the handler must return the message's Reply, or a Result of it");
    return replies;
  } else {
    return true;
  }
}

template <class Receiver, class M>
consteval bool check_askable() {
  static_assert(Askable<M>, "tarry: a message that is asked needs `using Reply = ...;`");
  return Askable<M>;
}

}  // namespace tarry::detail
