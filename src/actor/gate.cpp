// Mail that must wait. The mailbox itself never stops, because what ends the wait is a message too: instead a gated
// actor moves its mail to a list, and handles that list before it opens the gate again.
#include "actor/instance.hpp"
#include "actor/runtime.hpp"

#include <tarry/self.hpp>

namespace tarry::detail {
namespace {

// Gets the actor another turn.
struct Nudge {
  static constexpr Role role = Role::control;
  void apply(Body& /*body*/) const noexcept {}
};

}  // namespace

void Runtime::divert(Cell& cell, Message* message) noexcept {
  const bool is_own = without_phase(message->generation) == own_handle().generation;
  if (is_own && message->kind->role == Role::control) {
    message->generation = context.accepted;
    scheduler::Worker::current()->handle_within_turn(cell, message);
  } else if (is_own && phase() == Phase::gated) {
    hold(message);
  } else {
    discard_undelivered(message);
  }
}

void Runtime::continue_turn(Cell& cell) noexcept {
  if (phase() != Phase::gated) return continue_stopping(cell);
  continue_gated(cell);
}

[[gnu::noinline]] void Runtime::continue_gated(Cell& cell) noexcept {
  Extras& extras = own_extras();
  if (is_restarting(extras)) continue_restarting(cell);
  if (!is_suspended(extras)) release_held_mail(extras);
  if (is_stopping()) continue_stopping(cell);
}

void handle_now(Message* message) noexcept {
  message->generation = context.accepted;
  scheduler::Worker::current()->handle_within_turn(*context.cell, message);
  free_block(message);
}

// The block belongs to the mailbox (M7), so its contents move to another.
void hold(Message* message) noexcept {
  try {
    Extras& extras = own_extras();
    extras.held.push_back(message->kind->move(message));
    message->kind->discard(message);
  } catch (...) {
    discard_undelivered(message);
  }
}

void release_held_mail(Extras& extras) noexcept {
  const auto is_free = [&] { return phase() == Phase::gated && !is_suspended(extras) && !is_restarting(extras); };
  for (unsigned left = Runtime::current()->dispatcher().settings().throughput; is_free(); --left) {
    if (extras.held.empty()) return enter_phase(Phase::running);
    handle_now(extras.held.pop_front());
    const bool is_spent = left == 1 || context.budget.load(std::memory_order_relaxed) < 0;
    if (is_spent || is_restarting(extras)) return send_control(own_handle(), Nudge{});
  }
}

void discard_held_mail(Extras& extras) noexcept {
  extras.held.prepend(extras.stashed);
  while (!extras.held.empty()) {
    Message* const message = extras.held.pop_front();
    message->generation = own_handle().generation;
    discard_undelivered(message);
    free_block(message);
  }
}

void stash(Handle self, Message* message) {
  require_own_turn(self, "stash", message);
  own_extras().stashed.push_back(message);
}

void unstash_all(Handle self) {
  require_own_turn(self, "unstash_all");
  Extras* const extras = find_extras(*self.cell->body);
  if (extras == nullptr || extras->stashed.empty()) return;
  extras->held.prepend(extras->stashed);
  close_gate();
}

}  // namespace tarry::detail
