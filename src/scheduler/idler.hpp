// A worker's two waits. An actor's wait on its mailbox is the first part of the worker's wait for any work.
#pragma once

#include "scheduler/actor_models.hpp"
#include "scheduler/alarms.hpp"
#include "scheduler/inbox.hpp"
#include "scheduler/wait.hpp"

namespace tarry::scheduler {

class Idler {
 public:
  Idler(const std::shared_ptr<Idling>& idling, const Inbox<detail::Notice>& inbox, const Alarms& alarms)
      : inbox_{inbox},
        alarms_{alarms},
        mailbox_wait_{idling, WaitKind::mailbox},
        worker_wait_{idling, WaitKind::worker} {}

  // Any thread.

  [[nodiscard]] platform::Duration wake_cost() const noexcept { return worker_wait_.cost(); }

  void before_post() noexcept {
    if (times_post_.get()) [[unlikely]] {
      posted_.set(platform::now());
    }
  }

  void before_wake() noexcept { wake_stamp_.stamp(); }

  // The worker.

  void count_mail(std::uint64_t messages) noexcept { mail_ += messages; }

  /// Spins for more mail to an actor that has the notice and an empty private lane, while nothing else is ready.
  /// Returns the attempt, if it made one.
  std::optional<Attempt> await_mail(const detail::Cell& cell);

  /// Spins for a notice, and returns whether there is one. If not, the wait stays open for sleep() or found_work().
  [[nodiscard]] bool spin() noexcept;

  template <class Sleep>
  void sleep(Sleep sleep) {
    worker_wait_.miss(*attempt_, wake_stamp_, sleep);
    attempt_.reset();
  }

  /// Ends the worker's wait, if one is open.
  void found_work() noexcept {
    if (attempt_) worker_wait_.hit(*attempt_);
    attempt_.reset();
  }

 private:
  void begin() noexcept;

  const Inbox<detail::Notice>& inbox_;
  const Alarms& alarms_;
  Wait mailbox_wait_;
  Wait worker_wait_;
  ActorModels actor_models_;
  policy::IdleModel model_;
  std::optional<Attempt> attempt_;  ///< The worker's.
  platform::Duration rest_{};       ///< How long that attempt leaves the senders' cache lines alone.
  std::uint64_t mail_ = 0;          ///< Messages from other threads since the last wait.
  unsigned spins_ = 0;

  alignas(detail::cache_line) Gauge<bool> times_post_;
  Gauge<platform::Time> posted_;
  WakeStamp wake_stamp_;
};

}  // namespace tarry::scheduler
