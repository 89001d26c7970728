#include "scheduler/idling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace tarry::scheduler {
namespace {

void require(bool condition, std::string_view rule) {
  if (!condition) throw std::invalid_argument{fmt::format("tarry: idling.{}", rule)};
}

// Checks every setting on the way.
unsigned checked_sample_size(const IdlingSettings& settings) {
  require(settings.delay.count() >= 0 && settings.delay <= std::chrono::seconds{1}, "delay must be from 0 to 1 s");
  require(settings.sampling_rate > 0 && settings.sampling_rate <= 1, "sampling_rate must be above 0 and at most 1");
  require(settings.confidence > 0 && settings.confidence < 1, "confidence must be between 0 and 1");
  require(settings.error > 0 && settings.error < 1, "error must be between 0 and 1");
  require(settings.buckets >= 1 && settings.buckets <= policy::most_buckets, "buckets must be from 1 to 64");
  const double size = policy::sample_size(settings.confidence, settings.error);
  require(size <= 100'000, "error is too small: at this confidence, a decision would take over 100,000 samples");
  return static_cast<unsigned>(size);
}

// The member of a report or of the settings that stands for one kind of wait.
auto& part(auto& whole, WaitKind kind) noexcept {
  if (kind == WaitKind::mailbox) return whole.mailbox;
  return kind == WaitKind::worker ? whole.worker : whole.reply;
}

void add(IdlingReport& whole, const WaitTally& tally) noexcept {
  WaitReport& report = part(whole, tally.kind);
  report.delay = std::max(report.delay, tally.delay.get());
  report.spun += tally.spun.get();
  report.switches_saved += tally.hits.get();
  report.spins += tally.spins.get();
  const std::uint64_t switches = tally.switches.get();
  report.switches += switches;
  if (switches != 0) {
    const double share = static_cast<double>(switches) / static_cast<double>(report.switches);
    report.cost += std::chrono::round<platform::Duration>(share * (tally.cost.get() - report.cost));
  }
}

}  // namespace

Idling::Idling(const IdlingSettings& settings, platform::CpuLimit limit)
    : settings_{settings}, limit_{limit}, sample_size_{checked_sample_size(settings)} {}

IdlingMode Idling::mode(WaitKind kind) const noexcept {
  // On one core, the sender cannot run while the receiver spins.
  return limit_.cpus > 1 && part(settings_, kind) ? settings_.mode : IdlingMode::off;
}

policy::IdleRules Idling::rules(WaitKind kind) const noexcept {
  using enum policy::Sampling;
  const policy::Sampling by_spinning = settings_.greedy ? greedy : plain;
  // Nobody stamps mail for a worker that is awake: the clock would cost as much as the send.
  return {.sampling = settings_.stamps && kind != WaitKind::mailbox ? stamped : by_spinning,
          .least_rate = settings_.sampling_rate,
          .sample_size = sample_size_,
          .buckets = settings_.buckets};
}

void Idling::enrol(const WaitTally& tally) {
  const std::lock_guard lock{mutex_};
  tallies_.push_back(&tally);
}

void Idling::retire(const WaitTally& tally) noexcept {
  const std::lock_guard lock{mutex_};
  std::erase(tallies_, &tally);
  add(retired_, tally);
  part(retired_, tally.kind).delay = {};
}

IdlingReport Idling::report() const {
  const std::lock_guard lock{mutex_};
  IdlingReport whole = retired_;
  for (const WaitTally* tally : tallies_) add(whole, *tally);
  return whole;
}

}  // namespace tarry::scheduler
