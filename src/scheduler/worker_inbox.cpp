// How work reaches a worker from other threads, and how it sleeps until some does.
#include "scheduler/worker.hpp"

#include "scheduler/depot.hpp"
#include "scheduler/dispatcher.hpp"
#include "scheduler/pool.hpp"

namespace tarry::scheduler {

using detail::Cell;

namespace {

// How long a worker sleeps before it counts as not needed. A guess.
constexpr std::chrono::milliseconds linger{500};

}  // namespace

void Worker::notify(Cell& cell) noexcept {
  while (true) {
    // The notice keeps the cell open (M5), and so its system alive. A home that is out of date forwards it.
    auto& home = static_cast<Worker&>(*cell.mailbox.home());
    if (home.post(cell)) return;
    home.dispatcher_.find_home(cell, home);
  }
}

bool Worker::post(detail::Notice& notice) noexcept {
  idler_.before_post();
  const Post outcome = inbox_.post(&notice);
  if (outcome == Post::must_wake) {
    idler_.before_wake();
    parker_->wake();
  }
  return outcome != Post::vacant;
}

bool Worker::request(Errand errand) {
  const std::lock_guard lock{errands_mutex_};
  errands_.push_back(std::move(errand));
  if (errands_.size() > 1 || post(doorbell_)) return true;
  errands_.clear();
  return false;
}

void Worker::read_inbox() {
  idler_.found_work();
  for (detail::Notice* next = inbox_.take_all(); next != nullptr;) {
    detail::Notice* const notice = std::exchange(next, next->next);
    if (notice == &doorbell_) {
      run_errands();
      continue;
    }
    auto& cell = static_cast<Cell&>(*notice);
    if (cell.mailbox.home() == this) redirect(cell);
    if (cell.mailbox.home() != this) {
      notify(cell);
    } else if (cell.mailbox.accept_notice()) {
      end_turn(cell);
    }
  }
}

void Worker::run_errands() {
  std::vector<Errand> errands;
  {
    const std::lock_guard lock{errands_mutex_};
    errands.swap(errands_);
  }
  for (const Errand& errand : errands) errand(*this);
}

// Lets an actor that other threads feed wait for them before its turn ends, if the worker has nothing else to do.
void Worker::await_mail(Cell& cell) {
  if (detail::phase_of(detail::context.accepted) != detail::Phase::running) return;
  if (cell.mailbox.backlog() != 0 || !ready.empty() || !nursery_.empty()) return;
  hungry_.store(true, std::memory_order_relaxed);
  const std::optional<Attempt> wait = idler_.await_mail(cell);
  // A shorter wait is part of what a remote message costs.
  if (samples_ && wait && wait->elapsed > std::chrono::microseconds{1}) {
    sampler_.rest(wait->start);
    sampler_.resume(wait->start + wait->elapsed);
  }
  hungry_.store(false, std::memory_order_relaxed);
}

// Returns false once the thread has given the worker up.
bool Worker::wait_for_work() {
  if (closed_) return false;
  // Abandoning an actor takes a turn, and its alarm may be all that can still reach a suspended one.
  if (alarms_.next_due() != platform::never &&
      ring_alarms(dispatcher_.has_abandoned_work() ? platform::never : platform::now())) {
    idler_.found_work();
    return true;
  }
  if (samples_) sampler_.rest(platform::now());
  hungry_.store(true, std::memory_order_relaxed);
  if (!idler_.spin() && inbox_.park() && !sleep()) return false;
  hungry_.store(false, std::memory_order_relaxed);
  if (samples_) sampler_.resume(platform::now());
  return true;
}

bool Worker::sleep() {
  dispatcher_.fall_asleep();
  const platform::Time now = platform::now();
  trim_if_due(now);
  // One wake-up after the last message gives back the memory and the thread. After that, only work ends the sleep.
  const platform::Time alarm = alarms_.next_due();
  const platform::Time tidy_at = now + linger;
  bool woken = false;
  idler_.sleep([&] { woken = parker_->wait(std::min(alarm, tidy_at)); });
  if (!woken && alarm > tidy_at) {
    trim(tidy_at, platform::never);
    if (try_retire()) return false;
    woken = parker_->wait(alarms_.next_due());
  }
  if (!woken && !inbox_.unpark()) parker_->wait(platform::never);
  dispatcher_.wake_up();
  return true;
}

bool Worker::try_retire() {
  if (index_ == 0 || !lent_.empty() || !alarms_.can_move()) return false;
  if (!dispatcher_.retire(*this)) return false;
  // Each actor finds nothing due, and sets its alarm again on its new home.
  while (inbox_.is_vacant()) {
    const std::optional<detail::Handle> actor = alarms_.take_due(platform::never);
    if (!actor) break;
    host_.ring(*actor, nullptr);
  }
  return true;
}

void Worker::trim_if_due(platform::Time now) noexcept {
  if (now - last_trim_ > depot::retention) trim(now, now - depot::retention);
}

void Worker::trim(platform::Time now, platform::Time before) noexcept {
  last_trim_ = now;
  ready.shrink_to_fit();
  nursery_.shrink_to_fit();
  alarms_.shrink_to_fit();
  empty_bins();
  depot::trim(before);
}

policy::Waiting Worker::who_waits() noexcept {
  constexpr std::uint64_t flood = 64;
  if (inbox_.has_notices() || !nursery_.empty() || alarms_.next_due() <= platform::now())
    return policy::Waiting::others;
  if (ready.empty()) return policy::Waiting::nobody;
  std::uint64_t total = 0;
  for (std::size_t index = 0; index < ready.size(); ++index) {
    const std::uint64_t backlog = ready[index].mailbox.backlog();
    if (backlog < flood) return policy::Waiting::others;
    total += backlog;
  }
  // A flood stands still for a millisecond or two whenever it faults in a huge page.
  constexpr unsigned looks_until_ebb = 3;
  looks_without_growth_ = std::exchange(backlog_when_seen_, total) == total ? looks_without_growth_ + 1 : 0;
  return looks_without_growth_ < looks_until_ebb ? policy::Waiting::flooded : policy::Waiting::others;
}

}  // namespace tarry::scheduler
