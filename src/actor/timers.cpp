// An actor's timers, and the one alarm that stands for its whole agenda.
#include "actor/instance.hpp"
#include "actor/runtime.hpp"

#include <tarry/self.hpp>

namespace tarry {
namespace detail {
namespace {

platform::Time now() noexcept { return scheduler::Worker::current()->dispatcher().now(); }

void cancel_own(Ticket ticket) {
  Extras& extras = own_extras();
  const Agenda::Entry* const entry = extras.schedule->agenda.find(ticket);
  if (entry == nullptr) return;
  Message* const message = entry->message;
  extras.schedule->agenda.remove(ticket);
  update_alarm(extras);
  drop(message);
}

struct Cancel {
  static constexpr Role role = Role::control;
  void apply(Body& /*body*/) const { cancel_own(ticket); }
  Ticket ticket;
};

// A timer that is due queues behind the actor's mail, and can still be cancelled there. A periodic one is scheduled
// again only when its turn comes, so ticks never pile up.
struct Tick {
  static constexpr Role role = Role::ordered;

  void apply(Body& body) const {
    Extras& extras = *find_extras(body);
    Agenda& agenda = extras.schedule->agenda;
    if (Runtime::current()->is_shutting_down()) cancel_timers(extras);
    const Agenda::Entry* const entry = agenda.find(due.ticket);
    if (entry == nullptr) return;
    Message* message = entry->message;
    if (entry->repeat == nullptr) {
      agenda.remove(due.ticket);
    } else {
      agenda.schedule(due.ticket, due.time + ((now() - due.time) / entry->period + 1) * entry->period);
      update_alarm(extras);
      message = entry->repeat(message);
    }
    handle_now(message);
  }

  Agenda::Due due;
};

struct Ring {
  static constexpr Role role = Role::control;

  void apply(Body& body) const {
    Extras& extras = *find_extras(body);
    Schedule& schedule = *extras.schedule;
    const platform::Time time = now();
    // A turn's worth at a time. If more are due, the alarm rings again at once.
    for (unsigned left = Runtime::current()->dispatcher().settings().throughput; left != 0; --left) {
      const std::optional<Agenda::Due> due = schedule.agenda.take_due(time);
      if (!due) break;
      Wait* const wait = schedule.agenda.find(due->ticket)->wait;
      if (wait == nullptr) {
        send_control(own_handle(), Tick{*due});
      } else if (wait->after_probe == platform::Duration::zero()) {
        end_wait(*wait);
      } else {
        schedule.agenda.schedule(due->ticket, due->time + std::exchange(wait->after_probe, {}));
        look_for_cycle(wait->target);
      }
    }
    schedule.alarm_due = platform::Time::min();  // It is not known whether it has been set again since it rang.
    update_alarm(extras);
  }
};

}  // namespace

void Runtime::ring(Handle actor, Home* here) noexcept { send_control_from(here, actor, Ring{}); }

void update_alarm(Extras& extras) {
  if (extras.schedule == nullptr) return;
  Schedule& schedule = *extras.schedule;
  const bool backs_off = extras.supervisor != nullptr && extras.supervisor->restart == Supervisor::Stage::backing_off;
  const platform::Time due = backs_off ? extras.supervisor->restart_at : schedule.agenda.next_due();
  const bool vital = due != platform::never && (backs_off ? !extras.held.empty() : schedule.agenda.has_waits());
  if (due == schedule.alarm_due && vital == schedule.alarm_is_vital) return;
  if (due == platform::never) {
    scheduler::Alarms::cancel(schedule.alarm);
  } else {
    scheduler::Worker::current()->set_alarm(schedule.alarm, due, vital);
  }
  schedule.alarm_due = due;
  schedule.alarm_is_vital = vital;
}

void cancel_timers(Extras& extras) noexcept {
  if (extras.schedule == nullptr) return;
  const std::vector<Message*> messages = extras.schedule->agenda.take_timers();
  Runtime::current()->count_cancelled_timers(messages.size());
  update_alarm(extras);
  for (Message* message : messages) drop(message);
}

Timer set_timer(Handle self, Message* message, std::chrono::nanoseconds delay, Copier repeat) {
  require_own_turn(self, repeat != nullptr ? "every" : "after", message);
  const platform::Time due = now() + delay;
  Schedule* schedule = nullptr;
  Ticket ticket;
  try {
    if (repeat != nullptr && delay == delay.zero())
      throw std::invalid_argument{"tarry: a timer's period must be positive"};
    schedule = &own_schedule();
    ticket = schedule->agenda.add({.message = message, .repeat = repeat, .period = delay}, due);
  } catch (...) {
    drop(message);
    throw;
  }
  if (due < schedule->alarm_due) update_alarm(own_extras());
  return {self, ticket};
}

}  // namespace detail

void Timer::cancel() const {
  if (actor_.generation == 0) return;
  if (is_own_turn(actor_)) {
    detail::cancel_own(ticket_);
  } else {
    send_control(actor_, detail::Cancel{ticket_});
  }
}

}  // namespace tarry
