// What the waits of one system share: their settings and their report. Outside threads keep it after the system ends.
#pragma once

#include "platform/clock.hpp"
#include "platform/cpu_limit.hpp"
#include "policy/idle_model.hpp"

#include <tarry/idling.hpp>

#include <atomic>
#include <mutex>
#include <vector>

namespace tarry::scheduler {

enum class WaitKind { mailbox, worker, reply };

/// A figure that one thread at a time writes, and that any may read. A stale read only ages a report or an estimate.
template <class T>
class Gauge {
 public:
  constexpr Gauge() noexcept = default;
  explicit Gauge(T value) noexcept : value_{value} {}

  [[nodiscard]] T get() const noexcept { return value_.load(std::memory_order_relaxed); }
  void set(T value) noexcept { value_.store(value, std::memory_order_relaxed); }
  void add(T more) noexcept { set(get() + more); }

 private:
  std::atomic<T> value_{};
};

/// One thread's part of a `WaitReport`.
struct WaitTally {
  WaitKind kind;
  Gauge<platform::Duration> cost;
  Gauge<platform::Duration> delay{};
  Gauge<platform::Duration> spun{};
  Gauge<std::uint64_t> spins{};
  Gauge<std::uint64_t> hits{};
  Gauge<std::uint64_t> switches{};
};

class Idling {
 public:
  /// Throws `std::invalid_argument` if a setting is out of range.
  Idling(const IdlingSettings& settings, platform::CpuLimit limit);

  [[nodiscard]] const platform::CpuLimit& limit() const noexcept { return limit_; }
  [[nodiscard]] platform::Duration fixed_delay() const noexcept { return settings_.delay; }
  [[nodiscard]] IdlingMode mode(WaitKind kind) const noexcept;
  [[nodiscard]] policy::IdleRules rules(WaitKind kind) const noexcept;

  /// A tally counts in the report from enrol() on, and may be destroyed after retire().
  void enrol(const WaitTally& tally);
  void retire(const WaitTally& tally) noexcept;

  [[nodiscard]] IdlingReport report() const;

 private:
  const IdlingSettings settings_;
  const platform::CpuLimit limit_;
  const unsigned sample_size_;

  mutable std::mutex mutex_;
  std::vector<const WaitTally*> tallies_;
  IdlingReport retired_;
};

}  // namespace tarry::scheduler
