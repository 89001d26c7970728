// How a worker keeps its actors' alarms.
#include "scheduler/worker.hpp"

namespace tarry::scheduler {

void Worker::set_alarm(Alarm& alarm, platform::Time due, bool vital) {
  alarms_.set(alarm, due, vital);
  // A thread that has lost the worker must tell the one that has it, which may be asleep until a later time.
  const bool holds = detail::context.lease.enter(this);
  detail::context.lease.leave();
  if (!holds) request([](Worker& /*self*/) {});
}

bool Worker::ring_alarms(platform::Time now) noexcept {
  // A few at a time, so that a million which are due at once hold nobody up.
  std::size_t rung = 0;
  for (; rung < crowd; ++rung) {
    const std::optional<detail::Handle> actor = alarms_.take_due(now);
    if (!actor) break;
    // As a notice, it takes its actor along if the worker is being drained.
    host_.ring(*actor, drain_.load(std::memory_order_relaxed) != nullptr ? nullptr : this);
  }
  return rung != 0;
}

}  // namespace tarry::scheduler
