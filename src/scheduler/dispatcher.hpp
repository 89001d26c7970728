#pragma once

#include "scheduler/worker.hpp"

#include <tarry/settings.hpp>

#include <condition_variable>
#include <thread>

namespace tarry::scheduler {

/// A set of workers and the threads that run them. Only the first worker has a thread from the start.
class Dispatcher {
 public:
  Dispatcher(Host& host, const Settings& settings);
  Dispatcher(const Dispatcher&) = delete;
  Dispatcher& operator=(const Dispatcher&) = delete;

  /// Ends the threads. No actor may be left.
  ~Dispatcher();

  [[nodiscard]] Host& host() const noexcept { return host_; }
  [[nodiscard]] const Settings& settings() const noexcept { return settings_; }
  [[nodiscard]] unsigned size() const noexcept { return static_cast<unsigned>(workers_.size()); }
  [[nodiscard]] Worker& worker(unsigned index) const noexcept { return *workers_[index]; }

  /// Waits until every worker sleeps with nothing in its inbox. Returns false at the deadline.
  bool wait_until_quiet(platform::Time deadline);

  // For workers.

  /// The first worker other than `donor` that has nothing to run, or null.
  [[nodiscard]] Worker* find_hungry(const Worker& donor) const noexcept;

  /// Gives a vacant worker a thread. Returns whether it has one.
  bool staff(Worker& worker);

  /// Makes sure that a cell whose notice found `vacant` without a thread has a home with one.
  void find_home(detail::Cell& cell, Worker& vacant);

  void fall_asleep();
  void wake_up();

 private:
  void start_thread(Worker& worker);

  Host& host_;
  const Settings& settings_;
  std::vector<std::unique_ptr<Worker>> workers_;

  std::mutex mutex_;
  std::condition_variable quiet_;
  std::vector<std::thread> threads_;
  unsigned awake_ = 0;
};

}  // namespace tarry::scheduler
