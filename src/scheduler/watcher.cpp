#include "scheduler/watcher.hpp"

#include "platform/fence.hpp"
#include "scheduler/dispatcher.hpp"
#include "scheduler/timing.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tarry::scheduler {
namespace {

using namespace std::chrono_literals;
using policy::Stall;

constexpr platform::Duration look_period = 1ms;
constexpr platform::Duration long_stall = 1s;

const char* verb_for(Stall stall) { return stall == Stall::blocked ? "blocks" : "computes at length"; }

}  // namespace

Watcher::Watcher(Dispatcher& dispatcher, policy::LentThreads limit) : dispatcher_{dispatcher}, limit_{limit} {}

Watcher::~Watcher() {
  {
    const std::lock_guard lock{dispatcher_.mutex_};
    closing_ = true;
    adjust_bell();
  }
  thread_.join();
}

void Watcher::adjust_bell() noexcept {
  platform::Duration period{};
  if (closing_) {
    period = 1us;
  } else if (dispatcher_.awake_ != 0 || !lines_.empty()) {
    period = look_period;
  } else if (const auto oldest = std::ranges::find(lent_, false, &Runner::reported); oldest != lent_.end()) {
    // Each short burst of work sets the bell afresh, which must not put the report off.
    period = std::max((*oldest)->moved_at + long_stall - platform::now(), look_period);
  }
  if (std::exchange(period_, period) == period) return;
  bell_.set(period, closing_ ? platform::Duration::zero() : period);
}

void Watcher::log_later(LogLevel level, std::string text) {
  lines_.emplace_back(level, std::move(text));
  adjust_bell();
}

void Watcher::run() {
  platform::name_thread("tarry-watcher");
  for (bool closing = false; !closing;) {
    bell_.wait();
    std::unique_lock lock{dispatcher_.mutex_};
    const platform::Time now = platform::now();
    for (const auto& worker : dispatcher_.workers_) look_at(*worker, now);
    for (Runner* runner : lent_) report_if_long(*runner, now, !runner->computing);
    const auto lines = std::exchange(lines_, {});
    closing = closing_;
    adjust_bell();
    lock.unlock();
    for (const auto& [level, text] : lines) dispatcher_.host().log(level, text);
  }
}

void Watcher::look_at(Worker& worker, platform::Time now) {
  Runner* const runner = worker.runner_;
  if (runner == nullptr) return;
  // All three are hints: only a suspended lease proves that the thread is in a handler.
  const std::uint64_t ticks = worker.ticks_.load(std::memory_order_relaxed);
  std::int64_t budget = runner->context.budget.load(std::memory_order_relaxed);
  const bool idle = worker.inbox_.is_asleep();

  const bool has_ticked = ticks != std::exchange(runner->ticks, ticks);
  const bool has_moved = idle || has_ticked || budget != runner->budget;
  // No tick in a whole period means that handlers take longer than predicted. Have the next one timed.
  if (!idle && !has_ticked && budget > 0) runner->context.budget.store(budget = 0, std::memory_order_relaxed);
  runner->budget = budget;
  if (has_moved || runner->moved_at == platform::Time{}) {
    runner->moved_at = now;
    runner->reported = false;
    runner->cpu_then = runner->probe.cpu_time();
  } else {
    rescue(worker, now - runner->moved_at);
  }
}

void Watcher::rescue(Worker& worker, platform::Duration elapsed) {
  Runner& runner = *worker.runner_;
  detail::Lease<>& lease = runner.context.lease;
  const platform::Duration cpu = runner.probe.cpu_time() - runner.cpu_then;
  const Stall stall = policy::classify_stall(elapsed, cpu, 2 * cpu >= elapsed || runner.probe.is_runnable());
  if (stall == Stall::descheduled || !suspend(worker)) return;
  // The time may have gone on the runtime's own work, such as a long splice, which has just ended.
  if (runner.context.budget.load(std::memory_order_relaxed) != runner.budget) return lease.restore(&worker);
  const policy::Waiting waiting = worker.who_waits();
  if (!policy::should_take_over(stall, waiting, elapsed) || !find_spare(stall)) {
    report_if_long(runner, runner.moved_at + elapsed, stall == Stall::blocked || waiting != policy::Waiting::nobody);
    return lease.restore(&worker);
  }
  // Null if the thread has yet to reach its first handler.
  detail::Kind* const kind = runner.context.kind.load(std::memory_order_relaxed);
  if (kind != nullptr && stall == Stall::blocked) record_blocking(kind->timing, elapsed);
  std::string reason = fmt::format("{} {}", describe(runner), verb_for(stall));
  if (logged_kinds_.insert(kind).second) log_later(LogLevel::info, reason + ": its worker goes to another thread");
  dispatcher_.record({.action = SchedulerAction::takeover, .worker = worker.index(), .reason = std::move(reason)});
  lend(worker, stall);
}

void Watcher::step_aside(Worker& worker) {
  if (!find_spare(Stall::blocked)) return;
  worker.runner_->cell = detail::context.cell;
  worker.runner_->moved_at = platform::now();
  lend(worker, Stall::blocked);
}

bool Watcher::find_spare(Stall stall) {
  const policy::LentThreads lent{static_cast<unsigned>(lent_.size()),
                                 static_cast<unsigned>(std::ranges::count_if(lent_, &Runner::computing))};
  return policy::has_room(stall, lent, limit_) && dispatcher_.reserve_thread();
}

void Watcher::lend(Worker& worker, Stall stall) {
  Runner& runner = *std::exchange(worker.runner_, nullptr);
  runner.context.lease.revoke();
  dispatcher_.pinning_.release(runner);
  runner.computing = stall != Stall::blocked;
  lent_.push_back(&runner);
  worker.lent_.push_back(runner.cell);
  dispatcher_.crew_.assign(worker);
}

void Watcher::forget_caller() noexcept {
  std::erase_if(lent_, [](const Runner* runner) { return &runner->context == &detail::context; });
  adjust_bell();
}

// A long computation that holds nobody up is no trouble.
void Watcher::report_if_long(Runner& runner, platform::Time now, bool is_trouble) {
  if (now - runner.moved_at < long_stall || std::exchange(runner.reported, true)) return;
  log_later(is_trouble ? LogLevel::warning : LogLevel::info, describe(runner) + " has not returned for over a second");
}

std::vector<std::string> Watcher::running_handlers() {
  std::vector<std::string> names;
  names.reserve(lent_.size());
  for (const Runner* runner : lent_) names.push_back(describe(*runner));
  for (const auto& worker : dispatcher_.workers_) {
    Runner* const runner = worker->runner_;
    if (runner == nullptr || !suspend(*worker)) continue;
    names.push_back(describe(*runner));
    runner->context.lease.restore(worker.get());
  }
  return names;
}

// If it succeeds, the worker's thread is in a turn, and cannot end it.
bool Watcher::suspend(Worker& worker) {
  Runner& runner = *worker.runner_;
  // A handler that keeps sending is inside much of the time.
  for (int attempt = 0; attempt < 3; ++attempt) {
    if (!runner.context.lease.suspend(&worker, platform::heavy_fence)) continue;
    runner.cell = runner.context.cell;
    return true;
  }
  return false;
}

std::string Watcher::describe(const Runner& runner) const {
  const detail::Kind* const kind = runner.context.kind.load(std::memory_order_relaxed);
  return fmt::format("{} in {}", dispatcher_.host().describe(*runner.cell),
                     kind != nullptr ? kind->message : "a handler");
}

}  // namespace tarry::scheduler
