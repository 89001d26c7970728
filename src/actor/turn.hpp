// The actor whose turn it is: its phase, and the runtime's own messages to and from it.
#pragma once

#include <tarry/detail/block.hpp>
#include <tarry/detail/body.hpp>
#include <tarry/detail/send.hpp>
#include <tarry/detail/type_name.hpp>

namespace tarry::detail {

inline Handle own_handle() noexcept { return {context.cell, without_phase(context.accepted)}; }
inline Phase phase() noexcept { return phase_of(context.accepted); }
inline bool is_stopping() noexcept { return phase() > Phase::gated; }

inline void enter_phase(Phase next) noexcept {
  context.accepted = without_phase(context.accepted) | static_cast<Generation>(next);
  context.cell->generation.store(context.accepted, std::memory_order_release);  // As in Runtime::start().
}

inline void request_stop() noexcept {
  if (!is_stopping()) enter_phase(Phase::stop_requested);
}

/// Sets mail aside from here on. Each turn's end opens the gate again if it may.
inline void close_gate() noexcept {
  if (!is_stopping()) enter_phase(Phase::gated);
}

/// Whether the calling thread is in a turn of this actor.
inline bool is_own_turn(Handle actor) noexcept {
  return context.cell == actor.cell && without_phase(context.accepted) == actor.generation;
}

/// Destroys a message that is in no mailbox, without counting it.
inline void drop(Message* message) noexcept {
  message->kind->discard(message);
  free_block(message);
}

/// Drops `owned`, if any, and throws std::logic_error.
[[noreturn]] void throw_outside_turn(std::string_view call, Message* owned);

inline void require_own_turn(Handle actor, std::string_view call, Message* owned = nullptr) {
  if (!is_own_turn(actor)) throw_outside_turn(call, owned);
}

// A control is a struct with a `role`, and an apply() that runs in its receiver's turn.
template <class Control>
void handle_control(Message* message, Body* body) {
  Opened<Control> { message } -> apply(*body);
}

template <class Control>
inline constinit Kind control_kind =
    make_kind<Control>(&handle_control<Control>, "", type_name<Control>(), Control::role);

template <class Control>
void send_control(Handle to, Control control) {
  send(to, control_kind<Control>, make_message<Control>(control_kind<Control>, std::move(control)));
}

/// Sends through the private lane. The caller is inside `home`, where the cell lives.
inline void send_private(Home& home, Cell& cell, Message* message) noexcept {
  const bool was_idle = cell.mailbox.has_shared_mail() && cell.mailbox.splice();
  if (cell.mailbox.append(message) || was_idle) home.ready.push_back(cell);
}

/// Sends through the shared lane. Returns false if the message became a dead letter.
bool send_shared(Cell& cell, Message* message) noexcept;

/// For a caller that is inside `here`, where send() would leave it. With null it goes by the shared lane.
template <class Control>
void send_control_from(Home* here, Handle to, Control control) noexcept {
  Message* const message = make_message<Control>(control_kind<Control>, std::move(control));
  message->generation = to.generation;
  if (here != nullptr && to.cell->mailbox.home() == here) {
    send_private(*here, *to.cell, message);
  } else {
    send_shared(*to.cell, message);
  }
}

/// Destroys the contents of a message that will never be handled, and counts it if it is a user's.
void discard_undelivered(Message* message) noexcept;

/// Handles a message that is in no mailbox as part of this turn, and frees it.
void handle_now(Message* message) noexcept;

}  // namespace tarry::detail
