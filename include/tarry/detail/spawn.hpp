#pragma once

#include <tarry/detail/context.hpp>
#include <tarry/detail/envelope.hpp>
#include <tarry/ref.hpp>
#include <tarry/spawn_options.hpp>

#include <tuple>

namespace tarry {
template <class A>
class Self;
}

namespace tarry::detail {

class Runtime;

/// Starts a top-level actor, with `start` as its first message. If it throws, it has discarded that message.
Handle start_actor(Runtime* runtime, const ActorType& type, Message* start, const SpawnOptions* options);

/// The same for a child of `parent`, whose turn it must be.
Handle start_actor(Handle parent, const ActorType& type, Message* start, const SpawnOptions* options);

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
          ::new (BodyOf<A>::storage(body)) A(Self<A>{{context.cell, message->generation}}, std::move(arguments)...);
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

template <class A, class Parent, class... Arguments>
Ref<A> spawn(Parent parent, const SpawnOptions* options, Arguments&&... arguments) {
  constexpr bool constructible = std::is_constructible_v<A, Self<A>, std::decay_t<Arguments>...> ||
                                 std::is_constructible_v<A, std::decay_t<Arguments>...>;
  static_assert(constructible, "tarry: the actor has no public constructor that takes these arguments, once moved");
  if constexpr (constructible) {
    Message* const start =
        create<Block<std::tuple<std::decay_t<Arguments>...>>>(std::in_place, std::forward<Arguments>(arguments)...);
    start->kind = &start_kind<A, std::decay_t<Arguments>...>;
    return Ref<A>{start_actor(parent, actor_type<A>, start, options)};
  } else {
    return {};
  }
}

}  // namespace tarry::detail
