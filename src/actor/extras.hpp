#pragma once

#include "actor/agenda.hpp"
#include "actor/message_list.hpp"
#include "scheduler/alarms.hpp"

#include <tarry/detail/body.hpp>
#include <tarry/detail/context.hpp>
#include <tarry/supervision.hpp>

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace tarry::detail {

struct Schedule {
  Agenda agenda;
  scheduler::Alarm alarm;
  platform::Time alarm_due = platform::never;  ///< With the next, what the alarm was last set to.
  bool alarm_is_vital = false;
};

struct Watches {
  struct Watched {
    Cell* cell;
    Kind* terminated;
  };

  std::map<Generation, Cell*> watchers;
  std::map<Generation, Watched> watched;
  std::optional<std::string> failure;  ///< Why this actor is stopping, if it threw.
};

struct Supervisor {
  enum class Stage { none, requested, awaiting_children, destroyed, backing_off };

  Supervision supervision;
  Message* start;  ///< Each instance is constructed from a copy.
  Copier copy_start;
  Stage restart = Stage::none;
  unsigned restarts = 0;  ///< In the window.
  platform::Time window_start{};
  platform::Time restart_at{};
};

/// What few actors use. The name is set before the actor starts and anyone may read it; the rest is the actor's own.
struct Extras {
  std::string name;
  Handle anchor;  ///< The actor that it lives beside.
  std::vector<ReplyTo<void>> joiners;
  MessageList held;  ///< Mail that came while the actor was gated.
  MessageList stashed;
  Job* jobs = nullptr;  ///< The suspended handlers: one at most, unless the actor is re-entrant.
  std::unique_ptr<Schedule> schedule;
  std::unique_ptr<Watches> watches;
  std::unique_ptr<Supervisor> supervisor;
};

inline Extras* find_extras(const Body& body) noexcept {
  // Acquire: pairs with the release in extras_of(), for a descendant that reads the name.
  return body.extras.load(std::memory_order_acquire);
}

inline Extras& extras_of(Body& body) {
  if (find_extras(body) == nullptr) body.extras.store(create<Extras>(), std::memory_order_release);
  return *find_extras(body);
}

/// Of the actor whose turn it is.
inline Extras& own_extras() { return extras_of(*context.cell->body); }

template <class Part>
Part& made(std::unique_ptr<Part>& part) {
  if (part == nullptr) part = std::make_unique<Part>();
  return *part;
}

}  // namespace tarry::detail
