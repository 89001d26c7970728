// The list of an actor's children. It belongs to the parent, and keeps a child's cell until the parent hears of its
// end.
#pragma once

#include <tarry/detail/body.hpp>

namespace tarry::detail {

/// Of a parent or a child, whose cell cannot be reused meanwhile.
inline Handle handle_of(Cell& cell) noexcept {
  return {&cell, without_phase(cell.generation.load(std::memory_order_relaxed))};
}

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
    if (const Handle handle = handle_of(*child); handle.is_running()) visit(handle);
  }
}

}  // namespace tarry::detail
