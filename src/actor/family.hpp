// The list of an actor's children. It belongs to the parent, and keeps a child's cell until the parent hears of its
// end.
#pragma once

#include <tarry/detail/body.hpp>

namespace tarry::detail {

inline void link_child(Body& parent, Cell& child) noexcept {
  Cell* const next = std::exchange(parent.first_child, &child);
  child.body->next_sibling = next;
  if (next != nullptr) next->body->previous_sibling = &child;
}

/// Unlinks a child that has been buried, and frees it.
inline void forget_child(Body& parent, Cell& child) noexcept {
  Body& body = *child.body;
  (body.previous_sibling != nullptr ? body.previous_sibling->body->next_sibling : parent.first_child) =
      body.next_sibling;
  if (body.next_sibling != nullptr) body.next_sibling->body->previous_sibling = body.previous_sibling;
  deallocate(&body, body.type->layout);
  deallocate(&child, cell_layout);
}

/// Calls `visit` with a handle to each child that has not begun to stop.
template <class Visit>
void for_each_running_child(const Body& parent, Visit visit) {
  for (Cell* child = parent.first_child; child != nullptr; child = child->body->next_sibling) {
    const Generation generation = child->generation.load(std::memory_order_relaxed);
    if (generation != 0 && phase_of(generation) == Phase::running) visit(Handle{child, generation});
  }
}

}  // namespace tarry::detail
