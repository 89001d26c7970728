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

Handle Runtime::start(Cell* parent, const ActorType& type, Message* first, const SpawnOptions* options,
                      const Restartable* restartable) {
  Cell* cell = nullptr;
  Body* body = nullptr;
  Generation generation = 0;
  Names::Claim claim;
  try {
    generation = generations_.next();
    // Not constructed: stale references may be reading it, and it is a closed cell already (M6).
    cell = static_cast<Cell*>(allocate(cell_layout));
    body = ::new (allocate(type.layout)) Body{.type = &type, .parent = parent};
    if (options != nullptr) [[unlikely]] {
      claim = apply(*options, restartable, first, *cell, *body);
      if (options->worker) generation |= held_bit;
    }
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
  open(*cell, first, options);
  return {cell, generation};
}

Names::Claim Runtime::apply(const SpawnOptions& options, const Restartable* restartable, Message* first, Cell& cell,
                            Body& body) {
  if (options.worker && *options.worker >= dispatcher_.size()) {
    throw std::invalid_argument{fmt::format("tarry: there is no worker {}: the limit is {}, counted from 0",
                                            *options.worker, dispatcher_.size())};
  }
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

// An actor starts beside whoever made it. Donation spreads the work from there.
void Runtime::open(Cell& cell, Message* first, const SpawnOptions* options) noexcept {
  scheduler::Worker* home = scheduler::Worker::current();
  if (options != nullptr && options->worker) {
    home = &dispatcher_.worker(*options->worker);
  } else if (home == nullptr || &home->dispatcher() != &dispatcher_) {
    home = &dispatcher_.worker(0);
  }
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
