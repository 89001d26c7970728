#pragma once

#include <tarry/detail/context.hpp>

namespace tarry::detail {

/// Sends through the shared lane. Returns false if the message became a dead letter.
bool send_shared(Handle to, Message* message) noexcept;

/// Sends through the private lane. The caller is inside `home`, where the cell lives.
[[gnu::always_inline]] inline void send_private(Home& home, Cell& cell, Message* message) noexcept {
  if (cell.mailbox.append(message)) home.ready.push_back(cell);
}

/// Sends from any thread. Returns false if the message became a dead letter at once; it may still become one later.
[[gnu::always_inline]] inline bool send(Handle to, Kind& kind, Message* message) noexcept {
  message->kind = &kind;
  message->generation = to.generation;
  Home* const home = to.cell->mailbox.home();
  if (context.lease.enter(home)) [[likely]] {
    send_private(*home, *to.cell, message);
    context.lease.leave();
    return true;
  }
  context.lease.leave();
  return send_shared(to, message);
}

}  // namespace tarry::detail
