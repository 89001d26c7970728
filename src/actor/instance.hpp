// The parts of an actor's life that are shared between files. Each works on the actor whose turn it is.
#pragma once

#include "actor/extras.hpp"
#include "actor/turn.hpp"

#include <tarry/detail/job.hpp>

namespace tarry::detail {

// stop.cpp
void send_stop(Handle actor);
[[nodiscard]] bool is_stop(const Message& message) noexcept;
void stop_children(const Body& body) noexcept;

/// Ends what belongs to one instance of the actor's class: its suspended handlers, timers and watches.
void end_instance(Extras& extras) noexcept;

// gate.cpp
void hold(Message* message) noexcept;
void release_held_mail(Extras& extras) noexcept;
void discard_held_mail(Extras& extras) noexcept;

// jobs.cpp
void destroy_jobs(Extras& extras) noexcept;
[[nodiscard]] inline bool is_suspended(const Extras& extras) noexcept {
  return extras.jobs != nullptr && !extras.jobs->reentrant;
}
void end_wait(Wait& wait);

// deadlock.cpp
void look_for_cycle(Handle asked);

// timers.cpp
inline Schedule& own_schedule() {
  std::unique_ptr<Schedule>& schedule = own_extras().schedule;
  if (schedule == nullptr) [[unlikely]] {
    made(schedule).alarm.actor = own_handle();
  }
  return *schedule;
}

void cancel_timers(Extras& extras) noexcept;

/// Sets the alarm to the next thing that is due, or cancels it.
void update_alarm(Extras& extras);

// watch.cpp
void unwatch_all(Extras& extras) noexcept;
void notify_watchers(Extras& extras) noexcept;

[[nodiscard]] inline bool is_restarting(const Extras& extras) noexcept {
  return extras.supervisor != nullptr && extras.supervisor->restart != Supervisor::Stage::none;
}

}  // namespace tarry::detail
