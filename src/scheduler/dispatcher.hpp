#pragma once

#include "scheduler/balancer.hpp"
#include "scheduler/crew.hpp"
#include "scheduler/driver.hpp"
#include "scheduler/pinning.hpp"
#include "scheduler/watcher.hpp"
#include "scheduler/worker.hpp"

#include <tarry/scheduler_event.hpp>
#include <tarry/settings.hpp>

namespace tarry::scheduler {

/// A set of workers, and which thread runs each. Only the first worker always has one.
class Dispatcher {
 public:
  /// With a driver, no worker gets a thread.
  Dispatcher(Host& host, const Settings& settings, Driver* driver = nullptr);
  Dispatcher(const Dispatcher&) = delete;
  Dispatcher& operator=(const Dispatcher&) = delete;

  /// Ends the threads. No actor may be left.
  ~Dispatcher();

  [[nodiscard]] Host& host() const noexcept { return host_; }
  [[nodiscard]] const Settings& settings() const noexcept { return settings_; }
  [[nodiscard]] const std::shared_ptr<Idling>& idling() const noexcept { return idling_; }
  [[nodiscard]] unsigned size() const noexcept { return static_cast<unsigned>(workers_.size()); }
  [[nodiscard]] Worker& worker(unsigned index) const noexcept { return *workers_[index]; }
  [[nodiscard]] Balancer& balancer() noexcept { return balancer_; }
  [[nodiscard]] unsigned staffed_workers() const noexcept;
  [[nodiscard]] unsigned threads();

  /// The time that actors' timers go by, and a cheaper reading of it that may be a few milliseconds ahead.
  [[nodiscard]] platform::Time now() const noexcept { return driver_ != nullptr ? driver_->now() : platform::now(); }
  [[nodiscard]] platform::Time now_or_later() const noexcept {
    return driver_ != nullptr ? now() : platform::now_or_later();
  }

  /// From here on, the host is asked to abandon each actor that has a turn.
  void abandon_work();
  [[nodiscard]] bool has_abandoned_work() const noexcept { return abandoned_.load(std::memory_order_relaxed); }

  /// Names the actor and message of each handler that is running now.
  [[nodiscard]] std::vector<std::string> running_handlers();

  /// Waits until no handler runs or is suspended, and every worker sleeps with nothing in its inbox. Returns false at
  /// the deadline.
  bool wait_until_quiet(platform::Time deadline);

  /// Logs `text` as a warning for each of a few actors that are running or ready, with its name.
  void log_busy_actors(const std::string& text);

  /// The latest decisions, oldest first.
  void record(SchedulerEvent event);
  [[nodiscard]] std::vector<SchedulerEvent> events();

  // For workers.

  /// The first worker other than `donor` that has nothing to run, or null.
  [[nodiscard]] Worker* find_hungry(const Worker& donor) const noexcept;

  /// Gives a vacant worker a thread. Returns whether it has one.
  bool staff(Worker& worker, std::string_view reason);

  /// Makes sure that a cell whose notice found `vacant` without a thread has a home with one.
  void find_home(detail::Cell& cell, Worker& vacant);

  /// Takes the calling thread from its parked worker, unless a notice has come. Returns whether it did.
  bool retire(Worker& worker);

  /// Gives the worker to another thread, if one may be had, because the caller's next handler will block.
  void step_aside(Worker& worker);

  /// For a thread that has lost `worker` and finished its turn: the worker's new thread runs `end_turn`.
  void give_back(Worker& worker, Worker::Errand end_turn);

  void fall_asleep();
  void wake_up();

 private:
  friend class Driver;
  friend class Watcher;

  Dispatcher(Host& host, const Settings& settings, const platform::CpuLimit& limit);

  // Under the lock.
  void run_shift(Worker& worker, std::unique_lock<std::mutex>& lock);
  bool reserve_thread();
  void occupy(Worker& worker);

  // Trims the depot once the threads have ended, and so returned their bins.
  struct Sweeper {
    ~Sweeper();
  };

  Host& host_;
  const Settings& settings_;
  const bool has_heavy_fence_;
  const std::shared_ptr<Idling> idling_;
  const std::vector<std::unique_ptr<Worker>> workers_;
  const Pinning pinning_{settings_.pin_workers};
  Balancer balancer_{*this};

  Driver* driver_ = nullptr;
  std::atomic<bool> abandoned_{false};

  std::mutex events_mutex_;
  std::deque<SchedulerEvent> events_;

  std::mutex mutex_;
  std::condition_variable quiet_;
  unsigned awake_ = 0;
  platform::Time next_thread_attempt_{};
  Sweeper sweeper_;
  Watcher watcher_;
  Crew crew_;
};

}  // namespace tarry::scheduler
