// How a worker gives actors to another.
#include "scheduler/worker.hpp"

#include "policy/donation.hpp"
#include "scheduler/dispatcher.hpp"
#include "scheduler/timing.hpp"

#include <set>

namespace tarry::scheduler {
namespace {

using detail::Cell;
using namespace std::chrono_literals;

constexpr platform::Duration move_cost = 2us;  // A guess at a few dozen cache misses.

policy::ReadyActor assess(const Cell& cell, bool keep_light) noexcept {
  const platform::Duration work = queued_work(cell);
  // A handler that does little but send is as light as the messages that it makes.
  const std::uint32_t sends = cell.mailbox.oldest()->kind->timing.sends.load(std::memory_order_relaxed);
  const bool stays = keep_light && policy::is_light(work, cell.mailbox.backlog() * std::max(1U, sends));
  return {.work = work, .movable = !cell.is_held() && !stays};
}

}  // namespace

void Worker::donate(platform::Duration running) {
  const std::uint64_t ticks = ticks_.load(std::memory_order_relaxed);
  if (!donates_ || ready.size() < (running == running.zero() ? 2 : 1)) return;
  if (running == running.zero() && ticks < next_donation_tick_) return;
  Worker* const receiver = dispatcher_.find_hungry(*this);
  if (receiver == nullptr) return;

  std::array<policy::ReadyActor, policy::donation_window> actors;
  const std::size_t count = std::min(ready.size(), actors.size());
  const std::size_t from = ready.size() - count;
  const bool keep_light = dispatcher_.balancer().keeps_light_actors();
  for (std::size_t index = 0; index < count; ++index) actors[index] = assess(ready[from + index], keep_light);
  const policy::DonationCosts costs{.wake = receiver->idler_.wake_cost(), .move = move_cost};
  const auto picks = policy::plan_donation({{actors.data(), count}, ready.size(), running}, costs);
  const std::string_view reason = "more work is queued than it costs to wake a worker";
  // Looking at a full window takes 2% of a tick, so after a look in vain some ticks pass.
  if (picks.none() && running == running.zero()) next_donation_tick_ = ticks + count / 4;
  if (picks.none() || !claim(*receiver, reason)) return;

  ready.take_if(from, [&, index = std::size_t{0}](Cell& cell) mutable {
    const bool picked = picks[index++];
    if (picked) migrate(cell, *receiver);
    return picked;
  });
  record_move(*receiver, picks.count(), reason);
  // In the middle of a turn, run() may have looked ahead to an actor that has now gone. An errand makes it look again.
  if (running != running.zero()) request([](Worker& /*self*/) {});
}

// The oldest are the roots of the largest subtrees, if the actors form a tree.
void Worker::donate_newborn(platform::Time now) {
  if (!donates_ || dispatcher_.balancer().keeps_light_actors()) return;
  Worker* const receiver = dispatcher_.find_hungry(*this);
  if (receiver == nullptr) return;
  const std::size_t count = newborn_donation_.plan(nursery_.size(), now.time_since_epoch());
  const std::string_view reason = "new actors are waiting to start";
  if (count == 0 || !claim(*receiver, reason)) return;

  std::size_t given = 0;
  for (std::size_t index = 0; index < count; ++index) {
    if (Cell& cell = nursery_.pop_front(); cell.is_held()) {
      ready.push_back(cell);
    } else {
      migrate(cell, *receiver);
      ++given;
    }
  }
  if (given == 0) receiver->hungry_.store(true, std::memory_order_relaxed);
  record_move(*receiver, given, reason);
}

bool Worker::claim(Worker& hungry, std::string_view reason) {
  if (!hungry.hungry_.exchange(false, std::memory_order_relaxed)) return false;
  if (!dispatcher_.staff(hungry, reason)) {
    hungry.hungry_.store(true, std::memory_order_relaxed);
    return false;
  }
  hungry.drain_.store(nullptr, std::memory_order_relaxed);
  dispatcher_.balancer().note_donation();
  return true;
}

// The list may be out of date (B2).
void Worker::give(std::span<const detail::Handle> actors, Worker& to, std::string_view reason) {
  std::set<Cell*> leaving;
  for (const detail::Handle actor : actors) {
    // In this order: a cell that lives here cannot change its tenant meanwhile.
    if (actor.cell->mailbox.home() == this && actor.exists() && !actor.cell->is_held()) leaving.insert(actor.cell);
  }
  for (Cell* const running : lent_) leaving.erase(running);
  const auto leaves = [&](Cell& cell) { return leaving.contains(&cell); };
  ready.take_if(0, leaves);
  nursery_.take_if(0, leaves);
  for (Cell* const cell : leaving) migrate(*cell, to);
  record_move(to, leaving.size(), reason);
}

void Worker::give_all(Worker& to, std::string_view reason) {
  std::size_t given = 0;
  const auto leave = [&](Cell& cell) {
    if (cell.is_held()) return false;
    migrate(cell, to);
    ++given;
    return true;
  };
  ready.take_if(0, leave);
  nursery_.take_if(0, leave);
  record_move(to, given, reason);
}

void Worker::record_move(const Worker& to, std::size_t actors, std::string_view reason) {
  if (actors != 0) dispatcher_.record({SchedulerAction::move, index_, to.index_, actors, std::string{reason}});
}

// Rehomes an idle actor whose notice has just come, if it belongs elsewhere. The caller then forwards the notice.
void Worker::redirect(Cell& cell) noexcept {
  if (!cell.mailbox.is_idle()) return;
  Worker* const home = cell.is_held() ? dispatcher_.balancer().home_of(host_.anchor_of(cell), this)
                                      : drain_.load(std::memory_order_relaxed);
  if (home != nullptr && home != this && !home->inbox_.is_vacant()) migrate(cell, *home);
}

void Worker::migrate(Cell& cell, Worker& to) noexcept {
  if (cell.mailbox.hand_over(&to)) notify(cell);
}

}  // namespace tarry::scheduler
