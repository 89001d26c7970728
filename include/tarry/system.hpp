#pragma once

#include <tarry/scheduler_event.hpp>
#include <tarry/self.hpp>
#include <tarry/settings.hpp>
#include <tarry/shutdown_report.hpp>

#include <cstdint>
#include <vector>

namespace tarry {
namespace scheduler {
class Driver;
}

/// Owns the threads that run actors. Several may live in one process, and any thread may call one.
/// `spawn` and `spawn_supervised` start top-level actors.
class System : public detail::Directory<detail::Runtime*> {
 public:
  System();
  explicit System(Settings settings);
  System(const System&) = delete;
  System& operator=(const System&) = delete;

  /// Cancels timers, waits until no work is left (time-outs and sleeps run on), then stops every actor, children before
  /// parents. It never returns while an actor keeps itself busy without checking `Self::stopping()`, and must not run
  /// in one of this system's handlers.
  ~System();

  /// Does what the destructor does, but makes dead letters of what is left after `timeout`, and allows a tenth of a
  /// second more for that. No handler is ever killed. The system runs nothing afterwards. Throws inside a handler.
  template <class Rep, class Period>
  ShutdownReport shutdown(std::chrono::duration<Rep, Period> timeout) {
    return shut_down_within(detail::to_delay(timeout));
  }

  /// The limit on workers that is in force.
  [[nodiscard]] unsigned max_workers() const noexcept;

  /// How many workers have a thread now.
  [[nodiscard]] unsigned workers() const noexcept;

  /// How many threads can run handlers now: those of the workers, those left in long handlers, and spares.
  [[nodiscard]] unsigned threads() const;

  /// The scheduler's last 1,024 decisions, oldest first.
  [[nodiscard]] std::vector<SchedulerEvent> scheduler_events() const;

  /// How many messages and replies have found nobody to take them.
  [[nodiscard]] std::uint64_t dead_letters() const noexcept;

  /// What its actors, its workers and the threads that ask it have gained and spent by spinning.
  [[nodiscard]] IdlingReport idling() const;

 protected:
  /// For the test kit. It takes `driver` over.
  System(Settings settings, scheduler::Driver* driver);

 private:
  ShutdownReport shut_down_within(std::chrono::nanoseconds timeout);

  // It is owned. Actors use it while the destructor waits for them, which a unique_ptr would not allow.
  [[nodiscard]] detail::Runtime& runtime() const noexcept { return *parent_; }
};

}  // namespace tarry
