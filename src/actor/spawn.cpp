// How an actor starts: it gets a cell and a body, and its constructor is its first message.
#include "actor/extras.hpp"
#include "actor/family.hpp"
#include "actor/runtime.hpp"

#include <tarry/self.hpp>

#include <fmt/format.h>

namespace tarry::detail {
namespace {

[[noreturn]] void throw_outside_turn(std::string_view call) {
  throw std::logic_error{
      fmt::format("tarry: Self::{} works only in its actor's constructor, handlers and destructor", call)};
}

void drop(Message* start) noexcept {
  start->kind->discard(start);
  free_block(start);
}

}  // namespace

Handle Runtime::start(Cell* parent, const ActorType& type, Message* first, const SpawnOptions* options) {
  Cell* cell = nullptr;
  Body* body = nullptr;
  Generation generation = 0;
  try {
    generation = generations_.next();
    // Not constructed: stale references may be reading it, and it is a closed cell already (M6).
    cell = static_cast<Cell*>(allocate(cell_layout));
    body = ::new (allocate(type.layout)) Body{.type = &type, .parent = parent};
    if (options != nullptr) [[unlikely]] {
      apply(*options, *body);
      if (options->worker) generation |= held_bit;
    }
  } catch (...) {
    if (body != nullptr) {
      delete find_extras(*body);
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

void Runtime::apply(const SpawnOptions& options, Body& body) {
  if (options.worker && *options.worker >= dispatcher_.size()) {
    throw std::invalid_argument{fmt::format("tarry: there is no worker {}: the limit is {}, counted from 0",
                                            *options.worker, dispatcher_.size())};
  }
  if (options.name.empty()) return;
  extras_of(body).name = options.name;
  names_.claim(body.parent, options.name);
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

Handle start_actor(Runtime* runtime, const ActorType& type, Message* start, const SpawnOptions* options) {
  return runtime->start(nullptr, type, start, options);
}

Handle start_actor(Handle parent, const ActorType& type, Message* start, const SpawnOptions* options) {
  if (!is_own_turn(parent)) {
    drop(start);
    throw_outside_turn("spawn");
  }
  return Runtime::current()->start(parent.cell, type, start, options);
}

std::string path_of_self(Handle self) {
  if (!is_own_turn(self)) throw_outside_turn("path");
  return path_of(*self.cell);
}

}  // namespace tarry::detail
