#include "scheduler/crew.hpp"

#include "platform/load.hpp"
#include "platform/thread.hpp"

#include <utility>

namespace tarry::scheduler {
namespace {

// A guess: long enough that a steady trickle of blocking calls starts no threads.
constexpr std::chrono::seconds spare_lifetime{1};

}  // namespace

Crew::~Crew() {
  std::unique_lock lock{mutex_};
  closing_ = true;
  work_.notify_all();
  all_gone_.wait(lock, [&] { return threads_.empty(); });
  lock.unlock();
  if (last_gone_.joinable()) last_gone_.join();
}

void Crew::reserve() {
  if (spares_ > assigned_.size()) return;
  std::list<std::thread> added(1);
  added.front() = std::thread{&Crew::serve, this, added.begin()};
  // The kernel may have queued it behind the caller, where it would wait while another core falls idle.
  platform::leave_core(added.front().native_handle());
  threads_.splice(threads_.end(), added);
  ++spares_;
}

void Crew::assign(Worker& worker) {
  assigned_.push_back(&worker);
  work_.notify_one();
}

void Crew::serve(std::list<std::thread>::iterator self) {
  platform::name_thread("tarry-worker");
  std::unique_lock lock{mutex_};
  while (work_.wait_for(lock, spare_lifetime, [&] { return !assigned_.empty() || closing_; }) && !assigned_.empty()) {
    Worker& worker = *assigned_.front();
    assigned_.pop_front();
    --spares_;
    shift_(worker, lock);
    ++spares_;
  }
  --spares_;
  std::thread before = std::exchange(last_gone_, std::move(*self));
  threads_.erase(self);
  all_gone_.notify_all();
  lock.unlock();
  if (before.joinable()) before.join();
}

}  // namespace tarry::scheduler
