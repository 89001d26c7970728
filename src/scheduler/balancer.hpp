// Surveys a dispatcher's workers, asks the chosen policy for a plan, and has the workers carry it out.
//
// Invariants
//   B1  It has no thread and no timer. A busy worker looks between two turns, so an idle system never does.
//   B2  A plan is only advice: an actor's home moves it, after checking that it is still there and not running.
//   B3  A worker drains only into one with a lower index, so a forwarded notice comes to rest.
#pragma once

#include "platform/clock.hpp"
#include "policy/load_balancer.hpp"

#include <tarry/detail/cell.hpp>

#include <mutex>

namespace tarry::scheduler {

class Dispatcher;
class Worker;

/// Any thread may call it.
class Balancer {
 public:
  explicit Balancer(Dispatcher& dispatcher) : dispatcher_{dispatcher} {}

  void look_if_due(platform::Time now) {
    const auto& due = donated_.load(std::memory_order_relaxed) ? due_after_donation_ : due_;
    if (now >= due.load(std::memory_order_relaxed)) look(now);
  }

  void carry_out(const policy::Plan& plan);

  /// Brings the next look forward.
  void note_donation() noexcept { donated_.store(true, std::memory_order_relaxed); }

  /// Whether parting light actors has lately been found not to pay.
  [[nodiscard]] bool keeps_light_actors() const noexcept { return keeps_light_.load(std::memory_order_relaxed); }

  /// The next worker in turn, for fixed placement.
  [[nodiscard]] Worker& deal() noexcept;

  /// Where the actor lived a moment ago. Null if it has ended or belongs to another dispatcher.
  [[nodiscard]] Worker* home_of(detail::Handle actor, Worker* likely = nullptr) const noexcept;

 private:
  void look(platform::Time now);
  void locate(policy::Resident& actor, Worker& likely) const noexcept;

  Dispatcher& dispatcher_;

  // Hints, which every busy worker reads at every tick.
  alignas(detail::cache_line) std::atomic<platform::Time> due_{platform::now() + policy::shortest_look};
  std::atomic<platform::Time> due_after_donation_{due_.load()};
  std::atomic<bool> donated_{false};
  std::atomic<bool> keeps_light_{false};

  alignas(detail::cache_line) std::atomic<std::uint64_t> dealt_{0};
  std::mutex mutex_;  ///< Guards the rest. Nobody waits for it.
  platform::Time last_look_ = platform::now();
  policy::Survey survey_;
  policy::BalanceMemory memory_;
};

}  // namespace tarry::scheduler
