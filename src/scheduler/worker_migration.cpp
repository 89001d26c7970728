// How a worker gives actors to another.
#include "scheduler/worker.hpp"

#include "policy/donation.hpp"
#include "scheduler/dispatcher.hpp"
#include "scheduler/timing.hpp"

namespace tarry::scheduler {
namespace {

using detail::Cell;
using namespace std::chrono_literals;

constexpr platform::Duration move_cost = 2us;  // A guess at a few dozen cache misses.

// The ends of a backlog often differ from the rest: a constructor, say, and a stop.
policy::ReadyActor assess(const Cell& cell) noexcept {
  const auto backlog = static_cast<std::int64_t>(cell.mailbox.backlog());
  const detail::Message* const oldest = cell.mailbox.oldest();
  platform::Duration work = known_cost(*oldest->kind);
  if (backlog > 1) work += known_cost(*cell.mailbox.newest()->kind);
  if (backlog > 2) work += (backlog - 2) * known_cost(*oldest->next->kind);
  return {.work = work, .movable = !cell.is_held()};
}

}  // namespace

void Worker::donate(platform::Duration running) {
  if (ready.size() < (running == running.zero() ? 2 : 1)) return;
  Worker* const receiver = dispatcher_.find_hungry(*this);
  if (receiver == nullptr) return;

  std::array<policy::ReadyActor, policy::donation_window> actors;
  const std::size_t count = std::min(ready.size(), actors.size());
  const std::size_t from = ready.size() - count;
  for (std::size_t index = 0; index < count; ++index) actors[index] = assess(ready[from + index]);
  const policy::DonationCosts costs{.wake = receiver->idler_.wake_cost(), .move = move_cost};
  const auto picks = policy::plan_donation({{actors.data(), count}, ready.size(), running}, costs);
  if (picks.none() || !receiver->hungry_.exchange(false, std::memory_order_relaxed)) return;
  const std::string_view reason = "more work is queued than it costs to wake a worker";
  if (!dispatcher_.staff(*receiver, reason)) return receiver->hungry_.store(true, std::memory_order_relaxed);

  ready.take_if(from, [&, index = std::size_t{0}](Cell& cell) mutable {
    const bool picked = picks[index++];
    if (picked) migrate(cell, *receiver);
    return picked;
  });
  dispatcher_.record({SchedulerAction::move, index_, receiver->index_, picks.count(), std::string{reason}});
}

void Worker::migrate(Cell& cell, Worker& to) noexcept {
  if (cell.mailbox.hand_over(&to)) notify(cell);
}

}  // namespace tarry::scheduler
