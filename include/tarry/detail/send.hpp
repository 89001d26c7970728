#pragma once

#include <tarry/detail/context.hpp>

namespace tarry::detail {

/// Sends from any thread, by whichever lane is right. Returns false if the message became a dead letter.
bool send_slowly(Cell& cell, Message* message) noexcept;

/// Sends from any thread. Returns false if the message became a dead letter at once; it may still become one later.
/// Everything unusual goes to one call at the end, so that a handler which ends in a send saves no registers.
[[gnu::always_inline]] inline bool send(Handle to, Kind& kind, Message* message) noexcept {
  message->kind = &kind;
  message->generation = to.generation;
  Cell& cell = *to.cell;
  Home* const home = cell.mailbox.home();
  if (!context.lease.try_enter(home) || cell.mailbox.has_shared_mail() || home->ready.is_at_end()) [[unlikely]] {
    return send_slowly(cell, message);
  }
  home->ready.push_back_if(cell.mailbox.append(message), cell);
  context.lease.leave();
  return true;
}

}  // namespace tarry::detail
