// How work reaches a worker from other threads, and how it sleeps until some does.
#include "scheduler/worker.hpp"

#include "scheduler/depot.hpp"
#include "scheduler/dispatcher.hpp"
#include "scheduler/pool.hpp"

namespace tarry::scheduler {

using detail::Cell;

void Worker::notify(Cell& cell) noexcept {
  while (true) {
    // The notice keeps the cell open (M5), and so its system alive. A home that is out of date forwards it.
    auto& home = static_cast<Worker&>(*cell.mailbox.home());
    if (home.post(cell)) return;
    home.dispatcher_.find_home(cell, home);
  }
}

bool Worker::post(detail::Notice& notice) noexcept {
  const Post outcome = inbox_.post(&notice);
  if (outcome == Post::must_wake) parker_->wake();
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
  for (detail::Notice* next = inbox_.take_all(); next != nullptr;) {
    detail::Notice* const notice = std::exchange(next, next->next);
    if (notice == &doorbell_) {
      run_errands();
    } else if (auto& cell = static_cast<Cell&>(*notice); cell.mailbox.home() != this) {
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

// Returns false once the thread has given the worker up.
bool Worker::wait_for_work() {
  if (closed_) return false;
  hungry_.store(true, std::memory_order_relaxed);
  if (inbox_.park() && !sleep()) return false;
  hungry_.store(false, std::memory_order_relaxed);
  return true;
}

bool Worker::sleep() {
  dispatcher_.fall_asleep();
  // One wake-up after the last message gives memory back. After that, only a notice ends the sleep.
  const platform::Time since = platform::now();
  if (!parker_->wait(since + depot::retention)) {
    empty_bins();
    trim(platform::never);
    parker_->wait(platform::never);
  }
  dispatcher_.wake_up();
  return true;
}

void Worker::trim(platform::Time before) noexcept {
  ready.shrink_to_fit();
  nursery_.shrink_to_fit();
  depot::trim(before);
}

}  // namespace tarry::scheduler
