#pragma once

#include <tarry/detail/context.hpp>
#include <tarry/detail/dispatch.hpp>
#include <tarry/ref.hpp>
#include <tarry/spawn_options.hpp>
#include <tarry/supervision.hpp>

#include <tuple>

namespace tarry {
template <class A>
class Self;
}

namespace tarry::detail {

class Runtime;

/// What is needed to construct an actor again.
struct Restartable {
  const Supervision& supervision;
  Copier copy_start;
};

/// Starts a top-level actor, with `start` as its first message. If it throws, it has discarded that message.
/// `restartable` comes only with `options`.
Handle start_actor(Runtime* runtime, const ActorType& type, Message* start, const SpawnOptions* options,
                   const Restartable* restartable);

/// The same for a child of `parent`, whose turn it must be.
Handle start_actor(Handle parent, const ActorType& type, Message* start, const SpawnOptions* options,
                   const Restartable* restartable);

template <class A>
void destruct(Body* body) {
  BodyOf<A>::actor(body).~A();
}

template <class A>
inline constexpr ActorType actor_type{&destruct<A>, BodyOf<A>::layout, type_name<A>()};

template <class A, class... Arguments>
void construct(Message* message, Body* body) {
  const Opened<std::tuple<Arguments...>> start{message};
  std::apply(
      [&](Arguments&... arguments) {
        if constexpr (std::is_constructible_v<A, Self<A>, Arguments...>) {
          ::new (BodyOf<A>::storage(body))
              A(Self<A>{{context.cell, without_phase(context.accepted)}}, std::move(arguments)...);
        } else {
          ::new (BodyOf<A>::storage(body)) A(std::move(arguments)...);
        }
      },
      *start);
}

template <class A, class... Arguments>
inline constinit Kind start_kind =
    make_kind<std::tuple<Arguments...>>(&construct<A, Arguments...>, type_name<A>(), "its constructor", Role::start);

/// Tells `spawn(options, arguments...)` from `spawn(arguments...)`.
template <class... Arguments>
inline constexpr bool starts_with_options = false;
template <class First, class... Rest>
inline constexpr bool starts_with_options<First, Rest...> = std::is_same_v<std::decay_t<First>, SpawnOptions>;

template <class A, bool Supervised, class Parent, class... Arguments>
Ref<A> spawn(Parent parent, const SpawnOptions* options, const Supervision* supervision, Arguments&&... arguments) {
  using Start = std::tuple<std::decay_t<Arguments>...>;
  constexpr bool constructible = std::is_constructible_v<A, Self<A>, std::decay_t<Arguments>...> ||
                                 std::is_constructible_v<A, std::decay_t<Arguments>...>;
  constexpr bool keepable = !Supervised || std::is_copy_constructible_v<Start>;
  static_assert(constructible, "tarry: the actor has no public constructor that takes these arguments, once moved");
  static_assert(keepable, "tarry: the arguments of a supervised actor must be copyable, so that it can be restarted");
  if constexpr (constructible && keepable) {
    Message* const start =
        make_message<Start>(start_kind<A, std::decay_t<Arguments>...>, std::forward<Arguments>(arguments)...);
    if constexpr (Supervised) {
      const Restartable restartable{*supervision, &copy_message<Start>};
      return Ref<A>{start_actor(parent, actor_type<A>, start, options, &restartable)};
    } else {
      return Ref<A>{start_actor(parent, actor_type<A>, start, options, nullptr)};
    }
  } else {
    return {};
  }
}

}  // namespace tarry::detail
