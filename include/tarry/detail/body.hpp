#pragma once

#include <tarry/detail/cell.hpp>
#include <tarry/detail/pool.hpp>

namespace tarry::detail {

struct Extras;

/// What the runtime knows of an actor's class.
struct ActorType {
  void (*destruct)(Body*);
  Layout layout;
  std::string_view name;
};

/// The head of the block that holds an actor's object: what a send does not need.
struct Body {
  const ActorType* type = nullptr;
  Cell* parent = nullptr;  ///< Null at the top level. A parent outlives its children.
  std::atomic<Extras*> extras{nullptr};
  Cell* first_child = nullptr;
  Cell* previous_sibling = nullptr;  ///< The links between siblings belong to their parent.
  Cell* next_sibling = nullptr;
};

template <class A>
struct BodyOf {
  static constexpr std::size_t alignment = std::max(alignof(A), alignof(Body));
  static constexpr std::size_t round_up(std::size_t size) { return (size + alignment - 1) / alignment * alignment; }
  static constexpr std::size_t offset = round_up(sizeof(Body));
  static constexpr Layout layout{round_up(offset + sizeof(A)), alignment};

  static void* storage(Body* body) noexcept { return reinterpret_cast<std::byte*>(body) + offset; }
  static A& actor(Body* body) noexcept { return *std::launder(static_cast<A*>(storage(body))); }
};

}  // namespace tarry::detail
