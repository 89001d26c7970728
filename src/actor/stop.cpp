// How an actor ends. Each step is taken in a turn of its own, so no teardown recurses, however deep the tree.
//
//   stop_requested      until the end of this turn, when its children are told to stop; mail is dead letters from here
//   awaiting_children   until the last has ended, when its destructor runs
//   destroyed           until any children that the destructor made have ended, when its watchers are told
//   ended               until its mailbox closes, when it is buried and its parent frees it
#include "actor/family.hpp"
#include "actor/instance.hpp"
#include "actor/runtime.hpp"

#include <tarry/detail/job.hpp>
#include <tarry/self.hpp>

#include <thread>

namespace tarry {
namespace detail {
namespace {

struct Stop {
  static constexpr Role role = Role::ordered;
  void apply(Body& /*body*/) const noexcept { request_stop(); }
};

struct Join {
  static constexpr Role role = Role::control;
  void apply(Body& body) { extras_of(body).joiners.push_back(std::move(joiner)); }
  ReplyTo<void> joiner;
};

struct ChildEnded {
  static constexpr Role role = Role::control;
  void apply(Body& body) const noexcept { forget_child(body, *child); }
  Cell* child;
};

bool has_instance(const Extras* extras) noexcept {
  return extras == nullptr || extras->supervisor == nullptr ||
         extras->supervisor->restart < Supervisor::Stage::destroyed;
}

}  // namespace

void send_stop(Handle actor) { send_control(actor, Stop{}); }

bool is_stop(const Message& message) noexcept { return message.kind == &control_kind<Stop>; }

void stop_children(const Body& body) noexcept { for_each_running_child(body, send_stop); }

void stop_self(Handle self) {
  if (!is_own_turn(self)) {
    send_stop(self);
  } else if (context.job != nullptr) {
    context.job->stops_actor = true;
  } else {
    request_stop();
  }
}

void end_instance(Extras& extras) noexcept {
  destroy_jobs(extras);
  cancel_timers(extras);
  unwatch_all(extras);
}

void Runtime::stop_unconstructed(Cell& cell) noexcept {
  enter_phase(Phase::destroyed);
  stop_children(*cell.body);
}

void Runtime::continue_stopping(Cell& cell) noexcept {
  Body& body = *cell.body;
  const auto is_bare = [&] { return body.first_child == nullptr && find_extras(body) == nullptr; };
  // Most actors have neither children nor extras, and take every step at once.
  if (phase() == Phase::stop_requested && is_bare()) {
    destruct(cell);
    if (is_bare()) return enter_phase(Phase::ended);
    enter_phase(Phase::destroyed);
  }
  take_stopping_steps(cell);
}

[[gnu::noinline]] void Runtime::take_stopping_steps(Cell& cell) noexcept {
  Body& body = *cell.body;
  if (phase() == Phase::stop_requested) {
    Extras* const extras = find_extras(body);
    enter_phase(has_instance(extras) ? Phase::awaiting_children : Phase::destroyed);
    if (extras != nullptr) wind_up(*extras);
    stop_children(body);
  }
  if (phase() == Phase::awaiting_children && body.first_child == nullptr) {
    destruct(cell);
    enter_phase(Phase::destroyed);
  }
  if (phase() == Phase::destroyed && body.first_child == nullptr) {
    enter_phase(Phase::ended);
    if (Extras* const extras = find_extras(body)) {
      wind_up(*extras);
      if (!extras->name.empty()) names_.release(body.parent, extras->name);
      notify_watchers(*extras);
    }
  }
}

// Done at once, so that no asker waits for the children, and again at the end, for what the destructor has begun.
void Runtime::wind_up(Extras& extras) noexcept {
  if (const std::unique_ptr<Supervisor> supervisor = std::move(extras.supervisor)) drop(supervisor->start);
  end_instance(extras);
  discard_held_mail(extras);
}

void Runtime::destruct(Cell& cell) noexcept {
  try {
    cell.body->type->destruct(cell.body);
  } catch (...) {
    log_exception(cell, "its destructor", "that is ignored");
  }
  if (Extras* const extras = find_extras(*cell.body)) end_instance(*extras);
  if (cell.body->first_child != nullptr) stop_children(*cell.body);
}

void Runtime::bury(Cell& cell, Home& here) noexcept {
  Cell* const parent = cell.body->parent;
  Extras* const extras = find_extras(*cell.body);
  // Release: pairs with the acquire in Handle::exists().
  cell.generation.store(0, std::memory_order_release);
  if (parent != nullptr) {
    send_control_from(&here, handle_of(*parent), ChildEnded{&cell});
  } else {
    const std::lock_guard lock{root_lock_};
    forget_child(root_, cell);
  }
  if (extras != nullptr) destroy(extras);  // Which answers the joiners.
}

}  // namespace detail

void AnyRef::stop() const { send_stop(handle_); }

void AnyRef::join() const {
  if (detail::context.cell != nullptr)
    throw std::logic_error{"tarry: join() would block a worker: in a handler, use Self::watch"};
  auto* const slot = detail::create<detail::ReplySlot<void>>();
  PendingReply<void> end{slot};
  // Whether the message is kept until the burial or finds the actor gone, dropping it is the answer.
  send_control(handle_, detail::Join{detail::ReplyTo<void>{slot}});
  static_cast<void>(end.within(std::chrono::years::max()).get());
  // A message that finds the mailbox closed is dropped a moment before the burial.
  while (handle_.exists()) std::this_thread::yield();
}

}  // namespace tarry
