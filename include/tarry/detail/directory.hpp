#pragma once

#include <tarry/dead_letter.hpp>
#include <tarry/detail/spawner.hpp>
#include <tarry/topic.hpp>

namespace tarry::detail {

/// Its address stands for `T`.
template <class T>
inline constinit char type_tag = 0;

inline Runtime& runtime_of(Runtime* runtime, std::string_view /*call*/) noexcept { return *runtime; }

/// Throws std::logic_error, which names `call`, unless it is that actor's turn.
Runtime& runtime_of(Handle self, std::string_view call);

Channel find_channel(Runtime& runtime, const void* type, std::string_view name);

/// Nobody, unless there is an actor at `path` and `type` is null or its own.
Handle find_actor(Runtime& runtime, const ActorType* type, std::string_view path);

/// What can be found in a system by name, for `System` and `Self`.
template <class Parent>
class Directory : public Spawner<Parent> {
 public:
  /// The system's topic of this type and name. It lasts as long as anybody holds it or subscribes to it.
  template <class M>
  [[nodiscard]] Topic<M> topic(std::string_view name) const {
    return Topic<M>{find_channel(runtime_of(this->parent_, "topic"), &type_tag<M>, name)};
  }

  /// The system's stream of events of this type, which is its topic with an empty name.
  template <class E>
  [[nodiscard]] Topic<E> events() const {
    return topic<E>({});
  }

  /// The actor at a path such as `/parent/child`, if its class is `A`. It and all its ancestors must have names.
  template <class A>
  [[nodiscard]] std::optional<Ref<A>> find(std::string_view path) const {
    return look_up<Ref<A>>(&actor_type<A>, path);
  }

  /// The same, whatever its class.
  [[nodiscard]] std::optional<AnyRef> find(std::string_view path) const { return look_up<AnyRef>(nullptr, path); }

 protected:
  explicit Directory(Parent parent) noexcept : Spawner<Parent>{parent} {}

 private:
  template <class Reference>
  std::optional<Reference> look_up(const ActorType* type, std::string_view path) const {
    const Reference found{find_actor(runtime_of(this->parent_, "find"), type, path)};
    return found ? std::optional{found} : std::nullopt;
  }
};

}  // namespace tarry::detail
