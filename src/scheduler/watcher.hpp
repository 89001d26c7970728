// Finds threads that are stuck in a handler, and gives their workers to other threads.
//
// Invariants
//   W1  The bell rings every millisecond while any worker is awake. Setting and cancelling it wakes nobody, so a burst
//       shorter than that never runs the watcher.
//   W2  An actor is lent under the dispatcher's lock, which its thread takes to give it back.
//   W3  A lent actor is in no ready queue. It is not buried, and its worker does not retire, until its thread has
//       given it back.
#pragma once

#include "platform/bell.hpp"
#include "policy/takeover.hpp"
#include "scheduler/runner.hpp"

#include <tarry/log.hpp>

#include <set>
#include <string>
#include <thread>
#include <vector>

namespace tarry::scheduler {

class Dispatcher;
class Worker;

/// Every call but the constructor and the destructor is made under the dispatcher's lock.
class Watcher {
 public:
  Watcher(Dispatcher& dispatcher, policy::LentThreads limit);
  ~Watcher();

  /// Sets the bell to suit the dispatcher's state.
  void adjust_bell() noexcept;

  /// Has the calling thread, which is inside `worker` and about to block, give it up if it may.
  void step_aside(Worker& worker);

  /// Notes that the calling thread has given its lent actor back.
  void forget_caller() noexcept;

  /// Logs from the watcher's thread, for callers that may not run a user's sink (L4).
  void log_later(LogLevel level, std::string text);

  /// The threads that have lost their workers and are still in a handler.
  [[nodiscard]] const std::vector<Runner*>& lent() const noexcept { return lent_; }

  [[nodiscard]] std::vector<std::string> running_handlers();

 private:
  [[nodiscard]] std::string describe(const Runner& runner) const;
  void run();
  void look_at(Worker& worker, platform::Time now);
  [[nodiscard]] static bool suspend(Worker& worker);
  void rescue(Worker& worker, platform::Duration elapsed);
  [[nodiscard]] bool find_spare(policy::Stall stall);
  void lend(Worker& worker, policy::Stall stall);
  void report_if_long(Runner& runner, platform::Time now, bool is_trouble);

  Dispatcher& dispatcher_;
  const policy::LentThreads limit_;
  platform::Bell bell_;
  platform::Duration period_{};
  std::vector<Runner*> lent_;
  std::set<const detail::Kind*> logged_kinds_;
  std::vector<std::pair<LogLevel, std::string>> lines_;
  bool closing_ = false;
  std::thread thread_{&Watcher::run, this};
};

}  // namespace tarry::scheduler
