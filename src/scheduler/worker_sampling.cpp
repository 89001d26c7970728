// How a worker turns its timed messages into samples for the balancer.
#include "scheduler/worker.hpp"

#include "scheduler/dispatcher.hpp"
#include "scheduler/timing.hpp"

namespace tarry::scheduler {
namespace {

using detail::Cell;

detail::Handle handle_of(Cell* cell) noexcept {
  if (cell == nullptr) return {};
  return {cell, detail::without_phase(cell->generation.load(std::memory_order_relaxed))};
}

// The balancer looks its home up.
policy::Resident resident(detail::Handle actor) noexcept {
  return {.id = actor.generation, .cell = actor.cell, .movable = (actor.generation & detail::held_bit) == 0};
}

}  // namespace

// Of random length, or a cycle of messages could have the same one timed for ever.
platform::Duration Worker::draw_budget(platform::Duration mean) noexcept {
  return mean / 2 + platform::Duration{random_()} % mean;
}

void Worker::begin_sample(platform::Duration cost) noexcept {
  // A message is timed with a chance in proportion to its cost, so it stands for a budget's worth of its like.
  timed_.messages = cost.count() != 0 && cost < budget_ ? static_cast<double>(budget_ / cost) : 1;
  timed_.ready = ready.size();
  timed_.remote_sends = remote_sends.count;
  for (std::size_t index = 0; index < std::min(ready.size(), timed_.backlogs.size()); ++index) {
    timed_.backlogs[index] = ready[index].mailbox.backlog();
  }
}

// What the timed message sent. It misses sends to actors that were ready already and far back in the queue.
Worker::Sends Worker::find_sends(const Cell& sender) noexcept {
  Sends sends{remote_sends.count - timed_.remote_sends, nullptr};
  if (sends.count != 0) sends.receiver = remote_sends.last;
  const auto consider = [&](Cell& cell, std::uint64_t backlog_before) {
    const auto added = static_cast<std::uint32_t>(cell.mailbox.backlog() - backlog_before);
    if (added == 0 || &cell == &sender) return;
    sends.count += added;
    if (random_() % sends.count < added) sends.receiver = &cell;
  };
  for (std::size_t index = 0; index < std::min(timed_.ready, timed_.backlogs.size()); ++index) {
    consider(ready[index], timed_.backlogs[index]);
  }
  for (std::size_t index = timed_.ready; index < ready.size(); ++index) consider(ready[index], 0);
  return sends;
}

void Worker::end_sample(platform::Time now) {
  Cell& cell = *detail::context.cell;
  policy::Sample sample{.messages = timed_.messages, .others_wait = ready.size() + nursery_.size() > 1};
  if (detail::phase_of(detail::context.accepted) <= detail::Phase::gated) {
    sample.actor = resident(handle_of(&cell));
    const auto [sends, receiver] = find_sends(cell);
    record_sends(detail::context.kind.load(std::memory_order_relaxed)->timing, sends);
    sample.peer = resident(handle_of(receiver));
    sample.sends = sample.messages * sends;
    sample.backlog = cell.mailbox.backlog();
    sample.queued = queued_work(cell);
  }
  Balancer& balancer = dispatcher_.balancer();
  const RemoteSends sends = std::exchange(remote_sends, {});
  if (const Worker* const to = balancer.home_of(handle_of(sends.last)); to != nullptr && to != this) {
    sample.remote_sends = sends.count;
    sample.remote_worker = to->index_;
  }
  sampler_.add(sample, now);
  balancer.look_if_due(now);
}

}  // namespace tarry::scheduler
