// Carries out the idle model's plans: spins, measures what a switch costs, and keeps the tally.
#pragma once

#include "platform/processor.hpp"
#include "policy/spin_guard.hpp"
#include "scheduler/idling.hpp"

#include <memory>

namespace tarry::scheduler {

/// What the calling thread has done for other threads since its last wait.
struct Outgoing {
  bool sent = false;               ///< A message or a reply.
  platform::Time peer_awake_at{};  ///< When the last thread that it woke should be running.
};

[[gnu::tls_model("initial-exec")]] extern constinit thread_local Outgoing outgoing;

/// What a sleeper and its waker tell each other. It orders nothing, and a stale value spoils one sample at most.
struct WakeStamp {
  static constexpr int no_core = -1;

  /// For the waker, just before it wakes the sleeper.
  void stamp() noexcept;

  Gauge<platform::Duration> cost;  ///< How long the sleeper takes to wake.
  Gauge<platform::Time> time;
  Gauge<int> core;  ///< Where the sleeper fell asleep, until a waker on another core clears it.
};

/// One wait, from running out of messages until the next.
struct Attempt {
  platform::Time start{};
  platform::Duration allowance{};  ///< The first part of the window, which the model is not charged for.
  platform::Duration window{};     ///< How long after the start the spin ends.
  platform::Duration elapsed{};    ///< As of the last look at the clock.
  platform::Duration spun{};
  policy::IdlePlan plan{};
  policy::IdleModel* pupil = nullptr;  ///< The model that learns from it, if any.
};

/// One kind of wait on one thread.
class Wait {
 public:
  Wait(std::shared_ptr<Idling> idling, WaitKind kind);
  Wait(const Wait&) = delete;
  Wait& operator=(const Wait&) = delete;
  ~Wait();

  [[nodiscard]] bool is_off() const noexcept { return mode_ == IdlingMode::off; }
  [[nodiscard]] const policy::IdleRules& rules() const noexcept { return rules_; }

  /// What a switch costs. Any thread may ask.
  [[nodiscard]] platform::Duration cost() const noexcept { return tally_.cost.get(); }
  void measure_cost(platform::Duration sample) noexcept;

  /// `model` must last until the next call.
  [[nodiscard]] Attempt begin(policy::IdleModel& model, platform::Time start, platform::Duration allowance) noexcept;

  /// Begins now, and allows for the wake-up of a thread that this one has just woken.
  [[nodiscard]] Attempt begin(policy::IdleModel& model) noexcept;

  /// Polls until `arrived()` or the end of the window, but not until `rest` after the start. Returns whether it did.
  template <class Arrived>
  [[nodiscard]] static bool spin(Attempt& attempt, platform::Duration rest, Arrived arrived) noexcept {
    constexpr int polls_between_clocks = 4;
    const platform::Duration before = attempt.elapsed;
    while (attempt.elapsed < attempt.window) {
      for (int poll = 0; poll < polls_between_clocks; ++poll) {
        if (attempt.elapsed >= rest && arrived()) return true;
        platform::relax();
      }
      attempt.elapsed = platform::now() - attempt.start;
      attempt.spun = attempt.elapsed - before;
    }
    return attempt.window > before && arrived();
  }

  /// Each attempt ends with one of these three.
  void hit(const Attempt& attempt) noexcept;
  void miss(const Attempt& attempt) noexcept;

  /// Calls `sleep()`, which a waker ends after using `stamp`.
  template <class Sleep>
  void miss(const Attempt& attempt, WakeStamp& stamp, Sleep sleep) {
    prepare(stamp);
    sleep();
    woke(attempt, stamp);
  }

 private:
  struct Lesson {
    policy::IdleModel* pupil = nullptr;
    policy::IdlePlan plan{};
    std::optional<platform::Duration> gap{};  ///< After the allowance.
  };

  void teach() noexcept;
  void prepare(WakeStamp& stamp) const noexcept;
  void woke(const Attempt& attempt, const WakeStamp& stamp) noexcept;
  void review_core(bool missed_for_sharing) noexcept;
  void end(const Attempt& attempt, bool hit, std::optional<platform::Duration> gap) noexcept;
  [[nodiscard]] bool may_spin(platform::Time now) noexcept;
  [[nodiscard]] double draw() noexcept;

  const std::shared_ptr<Idling> idling_;
  const IdlingMode mode_;
  const policy::IdleRules rules_;
  policy::SpinGuard guard_;
  platform::Duration since_switch_{};  ///< Time spent waiting since the last switch.
  Lesson lesson_;                      ///< Of the last attempt. It waits for the next, when no message does.
  unsigned shared_wakes_ = 0;
  std::uint64_t random_ = 0;
  WaitTally tally_;
};

}  // namespace tarry::scheduler
