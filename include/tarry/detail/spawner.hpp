#pragma once

#include <tarry/detail/spawn.hpp>

namespace tarry::detail {

/// The ways to start an actor, for `System` and `Self`. Arguments are moved or copied, and the actor is constructed on
/// its worker; mail that comes early waits.
template <class Parent>
class Spawner {
 public:
  template <class A, class... Arguments>
    requires(!starts_with_options<Arguments...>)
  Ref<A> spawn(Arguments&&... arguments) const {
    return detail::spawn<A, false>(parent_, nullptr, nullptr, std::forward<Arguments>(arguments)...);
  }

  template <class A, class... Arguments>
  Ref<A> spawn(const SpawnOptions& options, Arguments&&... arguments) const {
    return detail::spawn<A, false>(parent_, &options, nullptr, std::forward<Arguments>(arguments)...);
  }

  /// Keeps a copy of the arguments, so that the actor can be restarted.
  template <class A, class... Arguments>
    requires(!starts_with_options<Arguments...>)
  Ref<A> spawn_supervised(const Supervision& supervision, Arguments&&... arguments) const {
    return spawn_supervised<A>(supervision, SpawnOptions{}, std::forward<Arguments>(arguments)...);
  }

  template <class A, class... Arguments>
  Ref<A> spawn_supervised(const Supervision& supervision, const SpawnOptions& options, Arguments&&... arguments) const {
    return detail::spawn<A, true>(parent_, &options, &supervision, std::forward<Arguments>(arguments)...);
  }

 protected:
  explicit Spawner(Parent parent) noexcept : parent_{parent} {}

  Parent parent_;
};

}  // namespace tarry::detail
