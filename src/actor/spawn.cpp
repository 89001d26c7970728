// How an actor starts: it gets a cell and a body, and its constructor is its first message.
#include "actor/extras.hpp"
#include "actor/family.hpp"
#include "actor/runtime.hpp"
#include "actor/turn.hpp"

#include <tarry/self.hpp>

#include <fmt/format.h>

namespace tarry::detail {

void throw_outside_turn(std::string_view call, Message* owned) {
  if (owned != nullptr) drop(owned);
  throw std::logic_error{
      fmt::format("tarry: Self::{} works only in its actor's constructor, handlers and destructor", call)};
}

// Unless it is given a home, an actor starts beside whoever made it. Donation spreads the work from there.
[[gnu::always_inline]] inline void Runtime::open(Cell& cell, Message* first, scheduler::Worker* home) noexcept {
  if (home == nullptr) home = scheduler::Worker::current();
  if (home == nullptr || &home->dispatcher() != &dispatcher_) home = &dispatcher_.worker(0);
  if (context.lease.enter(home)) {
    cell.mailbox.open_here(home, first);
    home->admit(cell);
    context.lease.leave();
  } else {
    context.lease.leave();
    cell.mailbox.open_away(home, first);
    scheduler::Worker::notify(cell);
  }
}

[[gnu::always_inline]] inline Handle Runtime::start(Cell* parent, const ActorType& type, Message* first,
                                                    const SpawnOptions* options, const Restartable* restartable) {
  Cell* cell = nullptr;
  Body* body = nullptr;
  Generation generation = 0;
  scheduler::Worker* held_on = nullptr;
  Names::Claim claim;
  try {
    generation = generations_.next();
    // Not constructed: stale references may be reading it, and it is a closed cell already (M6).
    cell = static_cast<Cell*>(allocate(cell_layout));
    body = ::new (allocate(type.layout)) Body{.type = &type, .parent = parent};
    if (options != nullptr) [[unlikely]] {
      held_on = choose_home(*options, *body);
      claim = apply(*options, restartable, first, *cell, *body);
    }
    if (settings_.balancing == Balancing::fixed && held_on == nullptr) held_on = &dispatcher_.balancer().deal();
    if (held_on != nullptr) generation |= held_bit;
  } catch (...) {
    if (body != nullptr) {
      if (Extras* const extras = find_extras(*body)) {
        if (extras->supervisor != nullptr) drop(extras->supervisor->start);
        destroy(extras);
      }
      deallocate(body, type.layout);
    }
    if (cell != nullptr) deallocate(cell, cell_layout);
    drop(first);
    throw;
  }
  cell->body = body;
  // Release: pairs with the acquire in Handle::exists(), which may learn from this that the last tenant has gone.
  cell->generation.store(generation, std::memory_order_release);
  first->generation = generation;
  if (parent != nullptr) {
    link_child(*parent->body, *cell);
  } else {
    const std::lock_guard lock{root_lock_};
    link_child(root_, *cell);
  }
  open(*cell, first, held_on);
  return {cell, generation};
}

// Returns the worker that the options hold the actor on, if any.
[[gnu::noinline]] scheduler::Worker* Runtime::choose_home(const SpawnOptions& options, Body& body) {
  if (options.worker && *options.worker >= dispatcher_.size()) {
    throw std::invalid_argument{fmt::format("tarry: there is no worker {}: the limit is {}, counted from 0",
                                            *options.worker, dispatcher_.size())};
  }
  scheduler::Worker* home = options.worker ? &dispatcher_.worker(*options.worker) : nullptr;
  if (options.beside) {
    if (options.worker) throw std::invalid_argument{"tarry: an actor is either held on a worker or beside another"};
    const Handle anchor = extras_of(body).anchor = options.beside.handle();
    bool is_foreign = false;
    Generations::with_owner(anchor.generation, [&](const Runtime& owner) { is_foreign = &owner != this; });
    if (is_foreign) throw std::invalid_argument{"tarry: an actor cannot live beside one of another system"};
    home = dispatcher_.balancer().home_of(anchor);
  }
  return home;
}

[[gnu::noinline]] Names::Claim Runtime::apply(const SpawnOptions& options, const Restartable* restartable,
                                              Message* first, Cell& cell, Body& body) {
  if (restartable != nullptr) {
    auto supervisor =
        std::make_unique<Supervisor>(Supervisor{restartable->supervision, first, restartable->copy_start});
    Extras& extras = extras_of(body);
    supervisor->start = restartable->copy_start(first);
    extras.supervisor = std::move(supervisor);
  }
  if (options.name.empty()) return {};
  extras_of(body).name = options.name;
  return names_.claim(body.parent, options.name, cell);
}

Handle Runtime::anchor_of(const Cell& cell) const noexcept {
  const Extras* const extras = find_extras(*cell.body);
  return extras != nullptr ? extras->anchor : Handle{};
}

Handle start_actor(Runtime* runtime, const ActorType& type, Message* start, const SpawnOptions* options,
                   const Restartable* restartable) {
  return runtime->start(nullptr, type, start, options, restartable);
}

Handle start_actor(Handle parent, const ActorType& type, Message* start, const SpawnOptions* options,
                   const Restartable* restartable) {
  require_own_turn(parent, "spawn", start);
  return Runtime::current()->start(parent.cell, type, start, options, restartable);
}

std::string path_of_self(Handle self) {
  require_own_turn(self, "path");
  return path_of(*self.cell);
}

}  // namespace tarry::detail
