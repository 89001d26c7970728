#pragma once

#include <tarry/scheduler_event.hpp>
#include <tarry/self.hpp>
#include <tarry/settings.hpp>

#include <cstdint>
#include <vector>

namespace tarry {

/// Owns the threads that run actors. Several may live in one process, and any thread may call one.
class System {
 public:
  System();
  explicit System(Settings settings);
  System(const System&) = delete;
  System& operator=(const System&) = delete;

  /// Waits until no work is left, then stops every actor, children before parents. It never returns while an actor
  /// keeps itself busy without checking `Self::stopping()`, and must not run in one of this system's handlers.
  ~System();

  /// Starts a top-level actor. The arguments are moved or copied, and the actor is constructed on its worker.
  template <class A, class... Arguments>
    requires(!detail::starts_with_options<Arguments...>)
  Ref<A> spawn(Arguments&&... arguments) {
    return detail::spawn<A>(runtime_, nullptr, std::forward<Arguments>(arguments)...);
  }

  template <class A, class... Arguments>
  Ref<A> spawn(const SpawnOptions& options, Arguments&&... arguments) {
    return detail::spawn<A>(runtime_, &options, std::forward<Arguments>(arguments)...);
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

 private:
  // Owned. Actors use it while the destructor waits for them, which a unique_ptr that is being destroyed does not
  // allow.
  detail::Runtime* runtime_;
};

}  // namespace tarry
