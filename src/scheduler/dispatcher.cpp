#include "scheduler/dispatcher.hpp"

#include "platform/cpu_limit.hpp"
#include "scheduler/depot.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tarry::scheduler {

Dispatcher::Dispatcher(Host& host, const Settings& settings) : host_{host}, settings_{settings} {
  const unsigned count = settings.max_workers != 0 ? settings.max_workers : platform::cpu_limit().workers();
  for (unsigned index = 0; index < count; ++index) workers_.push_back(std::make_unique<Worker>(*this, index));
  const std::lock_guard lock{mutex_};
  start_thread(worker(0));
}

Dispatcher::~Dispatcher() {
  for (const auto& worker : workers_) worker->request([](Worker& self) { self.closed_ = true; });
  for (std::thread& thread : threads_) thread.join();
  // There may be no worker left to do this later. What is kept spares the next system its page faults.
  constexpr std::size_t kept_bytes = std::size_t{64} * 1024 * 1024;
  depot::trim(platform::never, kept_bytes);
}

bool Dispatcher::wait_until_quiet(platform::Time deadline) {
  std::unique_lock lock{mutex_};
  // No worker can wake up while the lock is held, so the inboxes are all seen as of one moment.
  return quiet_.wait_until(lock, deadline, [&] {
    return awake_ == 0 && std::ranges::all_of(workers_, [](const auto& worker) { return worker->inbox_.is_asleep(); });
  });
}

Worker* Dispatcher::find_hungry(const Worker& donor) const noexcept {
  for (const auto& worker : workers_) {
    if (worker.get() != &donor && worker->hungry_.load(std::memory_order_relaxed)) return worker.get();
  }
  return nullptr;
}

bool Dispatcher::staff(Worker& worker) {
  if (!worker.inbox_.is_vacant()) return true;
  try {
    const std::lock_guard lock{mutex_};
    if (worker.inbox_.is_vacant()) start_thread(worker);
    return true;
  } catch (const std::exception& failure) {
    host_.log(LogLevel::warning, fmt::format("worker {} could not get a thread: {}", worker.index(), failure.what()));
    return false;
  }
}

void Dispatcher::find_home(detail::Cell& cell, Worker& vacant) {
  if (cell.is_held() && staff(vacant)) return;
  // Whoever holds the lock stands in for a vacant worker. The caller has the notice, and goes on to post it.
  const std::lock_guard lock{mutex_};
  if (vacant.inbox_.is_vacant() && cell.mailbox.home() == &vacant)
    static_cast<void>(cell.mailbox.hand_over(&worker(0)));
}

void Dispatcher::start_thread(Worker& worker) {
  threads_.emplace_back([this, &worker] {
    {
      const std::lock_guard occupied{mutex_};
    }
    worker.run();
    detail::context.lease.resign();
  });
  worker.inbox_.occupy();
  worker.hungry_.store(false, std::memory_order_relaxed);
  ++awake_;
}

void Dispatcher::fall_asleep() {
  const std::lock_guard lock{mutex_};
  if (--awake_ == 0) quiet_.notify_all();
}

void Dispatcher::wake_up() {
  const std::lock_guard lock{mutex_};
  ++awake_;
}

}  // namespace tarry::scheduler
