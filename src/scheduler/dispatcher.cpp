#include "scheduler/dispatcher.hpp"

#include "platform/cpu_limit.hpp"
#include "platform/fence.hpp"
#include "scheduler/depot.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tarry::scheduler {
namespace {

constexpr std::size_t kept_events = 1024;
constexpr std::size_t named_per_worker = 3;
constexpr std::chrono::milliseconds pause_after_failed_thread{250};

std::vector<std::unique_ptr<Worker>> make_workers(Dispatcher& dispatcher, unsigned count) {
  std::vector<std::unique_ptr<Worker>> workers;
  workers.reserve(count);
  for (unsigned index = 0; index < count; ++index)
    workers.push_back(std::make_unique<Worker>(dispatcher, index, count > 1));
  return workers;
}

}  // namespace

Dispatcher::Dispatcher(Host& host, const Settings& settings, Driver* driver)
    : Dispatcher{host, settings, platform::cpu_limit()} {
  driver_ = driver;
  if (driver != nullptr) {
    driver->attach(*this);
    return;
  }
  const std::lock_guard lock{mutex_};
  crew_.reserve();
  occupy(worker(0));
}

Dispatcher::Dispatcher(Host& host, const Settings& settings, const platform::CpuLimit& limit)
    : host_{host},
      settings_{settings},
      has_heavy_fence_{platform::has_heavy_fence()},
      idling_{std::make_shared<Idling>(settings.idling, limit)},
      workers_{make_workers(*this, settings.max_workers != 0 ? settings.max_workers : limit.workers())},
      watcher_{*this, {.total = settings.max_extra_threads, .computing = limit.workers()}},
      crew_{mutex_, [this](Worker& worker, auto& lock) { run_shift(worker, lock); }} {}

Dispatcher::~Dispatcher() {
  for (const auto& worker : workers_) worker->request([](Worker& self) { self.closed_ = true; });
}

Dispatcher::Sweeper::~Sweeper() {
  // There may be no worker left to do this later. What is kept spares the next system its page faults.
  constexpr std::size_t kept_bytes = std::size_t{64} * 1024 * 1024;
  depot::trim(platform::never, kept_bytes);
}

unsigned Dispatcher::staffed_workers() const noexcept {
  return static_cast<unsigned>(
      std::ranges::count_if(workers_, [](const auto& one) { return !one->inbox_.is_vacant(); }));
}

unsigned Dispatcher::threads() {
  const std::lock_guard lock{mutex_};
  return crew_.size();
}

bool Dispatcher::wait_until_quiet(platform::Time deadline) {
  if (driver_ != nullptr) return driver_->wait_until_quiet(deadline);
  std::unique_lock lock{mutex_};
  // No worker can wake up while the lock is held, so the inboxes are all seen as of one moment.
  return quiet_.wait_until(lock, deadline, [&] {
    return awake_ == 0 && watcher_.lent().empty() && std::ranges::all_of(workers_, [](const auto& worker) {
             return worker->inbox_.is_asleep() && !worker->alarms_.has_vital();
           });
  });
}

void Dispatcher::abandon_work() {
  abandoned_.store(true, std::memory_order_relaxed);
  // The timed path is the one that looks at the flag. A thread in the middle of a turn may miss the first of these.
  const std::lock_guard lock{mutex_};
  for (Runner* runner : watcher_.lent()) runner->context.budget.store(0, std::memory_order_relaxed);
  for (const auto& worker : workers_) {
    if (worker->runner_ != nullptr) worker->runner_->context.budget.store(0, std::memory_order_relaxed);
    worker->request([](Worker& /*self*/) { detail::context.budget.store(0, std::memory_order_relaxed); });
  }
}

std::vector<std::string> Dispatcher::running_handlers() {
  const std::lock_guard lock{mutex_};
  return watcher_.running_handlers();
}

void Dispatcher::log_busy_actors(const std::string& text) {
  const std::lock_guard lock{mutex_};
  for (const std::string& name : watcher_.running_handlers()) watcher_.log_later(LogLevel::warning, text + name);
  for (const auto& worker : workers_) {
    worker->request([this, text](Worker& self) {
      const std::lock_guard again{mutex_};
      for (std::size_t index = 0; index < std::min(self.ready.size(), named_per_worker); ++index) {
        watcher_.log_later(LogLevel::warning, text + host_.describe(self.ready[index]));
      }
      self.alarms_.for_vital(named_per_worker, [&](const detail::Cell& cell) {
        watcher_.log_later(LogLevel::warning, text + host_.describe(cell) + ", which is suspended");
      });
    });
  }
}

void Dispatcher::record(SchedulerEvent event) {
  const std::lock_guard lock{events_mutex_};
  if (events_.size() == kept_events) events_.pop_front();
  events_.push_back(std::move(event));
}

std::vector<SchedulerEvent> Dispatcher::events() {
  const std::lock_guard lock{events_mutex_};
  return {events_.begin(), events_.end()};
}

Worker* Dispatcher::find_hungry(const Worker& donor) const noexcept {
  for (const auto& worker : workers_) {
    if (worker.get() != &donor && worker->hungry_.load(std::memory_order_relaxed)) return worker.get();
  }
  return nullptr;
}

bool Dispatcher::staff(Worker& worker, std::string_view reason) {
  if (!worker.inbox_.is_vacant()) return true;
  const std::lock_guard lock{mutex_};
  if (!worker.inbox_.is_vacant()) return true;
  if (!reserve_thread()) return false;
  occupy(worker);
  record({.action = SchedulerAction::scale_out, .worker = worker.index(), .reason = std::string{reason}});
  return true;
}

void Dispatcher::find_home(detail::Cell& cell, Worker& vacant) {
  if (cell.is_held() && staff(vacant, "an actor that is held on it has mail")) return;
  // Whoever holds the lock stands in for a vacant worker. The caller has the notice, and goes on to post it.
  const std::lock_guard lock{mutex_};
  if (vacant.inbox_.is_vacant() && cell.mailbox.home() == &vacant) {
    static_cast<void>(cell.mailbox.hand_over(&worker(0)));
  }
}

bool Dispatcher::retire(Worker& worker) {
  const std::lock_guard lock{mutex_};
  if (!worker.inbox_.vacate()) return false;
  worker.runner_ = nullptr;
  worker.hungry_.store(true, std::memory_order_relaxed);
  detail::context.lease.resign();
  record({.action = SchedulerAction::retirement, .worker = worker.index(), .reason = "it has had nothing to run"});
  return true;
}

void Dispatcher::step_aside(Worker& worker) {
  const std::lock_guard lock{mutex_};
  watcher_.step_aside(worker);
}

void Dispatcher::give_back(Worker& worker, Worker::Errand end_turn) {
  const std::lock_guard lock{mutex_};
  worker.request(std::move(end_turn));  // It is not vacant (W3).
  watcher_.forget_caller();
}

void Dispatcher::fall_asleep() {
  const std::lock_guard lock{mutex_};
  if (--awake_ == 0) quiet_.notify_all();
  watcher_.adjust_bell();
}

void Dispatcher::wake_up() {
  const std::lock_guard lock{mutex_};
  ++awake_;
  watcher_.adjust_bell();
}

void Dispatcher::run_shift(Worker& worker, std::unique_lock<std::mutex>& lock) {
  Runner runner;
  worker.runner_ = &runner;
  if (!pinning_.pin(runner, worker.index())) watcher_.log_later(LogLevel::warning, "cannot pin a worker to its CPU");
  if (!has_heavy_fence_) runner.context.lease.use_full_fences();
  runner.context.lease.grant(&worker);
  lock.unlock();
  worker.run();
  lock.lock();
  if (worker.runner_ == &runner) worker.runner_ = nullptr;
  runner.context.lease.resign();
}

bool Dispatcher::reserve_thread() {
  const platform::Time now = platform::now();
  if (now < next_thread_attempt_) return false;
  try {
    crew_.reserve();
    return true;
  } catch (const std::exception& failure) {
    next_thread_attempt_ = now + pause_after_failed_thread;
    watcher_.log_later(LogLevel::warning, fmt::format("cannot start another thread: {}", failure.what()));
    return false;
  }
}

void Dispatcher::occupy(Worker& worker) {
  worker.inbox_.occupy();
  worker.hungry_.store(false, std::memory_order_relaxed);
  ++awake_;
  crew_.assign(worker);
  watcher_.adjust_bell();
}

}  // namespace tarry::scheduler
