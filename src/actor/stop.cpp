// How an actor ends. Each step is taken in a turn of its own, so no teardown recurses, however deep the tree.
//
//   running             handles mail
//   stop_requested      until the end of this turn, when its children are told to stop; mail is dead letters from here
//   awaiting_children   until the last has ended, when its destructor runs
//   destroyed           until any children that the destructor made have ended
//   ended               until its mailbox closes, when it is buried and its parent frees it
#include "actor/extras.hpp"
#include "actor/family.hpp"
#include "actor/runtime.hpp"

#include <tarry/detail/reference.hpp>
#include <tarry/self.hpp>

#include <fmt/format.h>

#include <thread>

namespace tarry::detail {
namespace {

Phase phase() noexcept { return phase_of(context.accepted); }

void enter_phase(Phase next) noexcept {
  context.accepted = without_phase(context.accepted) | static_cast<Generation>(next);
  context.cell->generation.store(context.accepted, std::memory_order_release);  // As in start().
}

void request_stop() noexcept {
  if (phase() == Phase::running) enter_phase(Phase::stop_requested);
}

// The runtime's own messages.
struct Stop {
  void apply(Body& /*body*/) const noexcept { request_stop(); }
};

struct Join {
  void apply(Body& body) { extras_of(body).joiners.push_back(std::move(joiner)); }
  ReplyTo<void> joiner;
};

struct ChildEnded {
  void apply(Body& body) const noexcept { forget_child(body, *child); }
  Cell* child;
};

template <class Control>
void handle_control(Message* message, Body* body) {
  Opened<Control> { message } -> apply(*body);
}

template <class Control>
constinit Kind control_kind = make_kind<Control>(&handle_control<Control>, "", "a stop", Role::control);

template <class Control>
Message* make_control(Control control) {
  return create<Block<Control>>(std::in_place, std::move(control));
}

void stop_children(const Body& body, Phase next) noexcept {
  for_each_running_child(body, send_stop);
  enter_phase(next);
}

}  // namespace

void send_stop(Handle actor) { send(actor, control_kind<Stop>, make_control(Stop{})); }

void stop_self(Handle self) {
  if (is_own_turn(self)) {
    request_stop();
  } else {
    send_stop(self);
  }
}

void Reference::stop() const { send_stop(handle_); }

void Reference::join() const {
  if (context.cell != nullptr)
    throw std::logic_error{"tarry: join() would block a worker: call it outside the runtime"};
  auto* const slot = create<ReplySlot<void>>();
  PendingReply<void> end{slot};
  // Whether the message is kept until the burial or finds the actor gone, dropping it is the answer.
  send(handle_, control_kind<Join>, make_control(Join{ReplyTo<void>{slot}}));
  static_cast<void>(end.within(std::chrono::years::max()).get());
  // A message that finds the mailbox closed is dropped a moment before the burial.
  while (handle_.exists()) std::this_thread::yield();
}

void Runtime::divert(Cell& cell, Message* message) noexcept {
  if (message->kind->role == Role::control && message->generation == without_phase(context.accepted)) {
    message->kind->handle(message, cell.body);
  } else {
    discard_undelivered(message);
  }
}

void Runtime::fail(Cell& cell, const Kind& kind) noexcept {
  log_exception(cell, kind.message, "it stops");
  if (kind.role == Role::start) {
    stop_children(*cell.body, Phase::destroyed);
  } else {
    request_stop();
  }
}

void Runtime::continue_stopping(Cell& cell) noexcept {
  Body& body = *cell.body;
  if (phase() == Phase::stop_requested) stop_children(body, Phase::awaiting_children);
  if (phase() == Phase::awaiting_children && body.first_child == nullptr) {
    try {
      body.type->destruct(&body);
    } catch (...) {
      log_exception(cell, "its destructor", "it has stopped");
    }
    stop_children(body, Phase::destroyed);
  }
  if (phase() == Phase::destroyed && body.first_child == nullptr) enter_phase(Phase::ended);
}

void Runtime::bury(Cell& cell, Home& here) noexcept {
  Cell* const parent = cell.body->parent;
  // Destroyed last, which answers the joiners.
  const std::unique_ptr<Extras> extras{find_extras(*cell.body)};
  if (extras != nullptr && !extras->name.empty()) names_.release(parent, extras->name);
  // Release: pairs with the acquire in Handle::exists().
  cell.generation.store(0, std::memory_order_release);

  if (parent == nullptr) {
    const std::lock_guard lock{root_lock_};
    return forget_child(root_, cell);
  }
  Message* const news = make_control(ChildEnded{&cell});
  news->kind = &control_kind<ChildEnded>;
  news->generation = without_phase(parent->generation.load(std::memory_order_relaxed));
  if (parent->mailbox.home() == &here) {
    send_private(here, *parent, news);
  } else {
    send_shared(*parent, news);
  }
}

void Runtime::log_exception(const Cell& cell, std::string_view where, std::string_view consequence) noexcept {
  log(LogLevel::error,
      fmt::format("{} threw in {}, and {}: {}", describe(cell), where, consequence, current_error().message));
}

}  // namespace tarry::detail
