// Turns samples of a handler's time into a cost that one disturbed sample cannot inflate.
#pragma once

#include "platform/clock.hpp"

#include <tarry/detail/cell.hpp>

#include <algorithm>

namespace tarry::scheduler {

/// The predicted cost of a message, or zero while there is no telling.
inline platform::Duration known_cost(const detail::Kind& kind) noexcept {
  const std::uint32_t cost = kind.timing.cost.load(std::memory_order_relaxed);
  return platform::Duration{cost == detail::Timing::unknown ? 0 : cost};
}

/// The predicted cost of an actor's private lane. The ends often differ from the rest: a constructor, say, and a stop.
inline platform::Duration queued_work(const detail::Cell& cell) noexcept {
  const auto backlog = static_cast<std::int64_t>(cell.mailbox.backlog());
  if (backlog == 0) return {};
  const detail::Message* const oldest = cell.mailbox.oldest();
  platform::Duration work = known_cost(*oldest->kind);
  if (backlog > 1) work += known_cost(*cell.mailbox.newest()->kind);
  if (backlog > 2) work += (backlog - 2) * known_cost(*oldest->next->kind);
  return work;
}

inline void record_sample(detail::Timing& timing, platform::Duration elapsed) noexcept {
  constexpr std::int64_t least = 4;              // No message is free, so every budget runs out.
  constexpr std::int64_t most = 1'000'000'000;   // Keeps the arithmetic in range.
  constexpr std::int64_t beyond_doubt = 50'000;  // More than cold caches and a page fault explain.
  const std::int64_t sample = std::clamp(elapsed.count(), least, most);
  const std::int64_t last = timing.last_sample.load(std::memory_order_relaxed);
  const std::int64_t cost = timing.cost.load(std::memory_order_relaxed);

  std::int64_t next = cost;
  if (cost == detail::Timing::unknown) {
    if (last != detail::Timing::unknown || sample >= beyond_doubt) next = std::min(last, sample);
  } else if (sample < cost) {
    next = (cost + 3 * sample) / 4;
  } else {
    next = (cost + std::min(sample, 2 * std::max(cost, last))) / 2;
  }
  // Every worker reads this line for every message, so it is written only when there is news.
  const auto differs = [](std::int64_t a, std::int64_t b) { return std::abs(a - b) > 16 + std::min(a, b) / 4; };
  if (differs(next, cost)) timing.cost.store(static_cast<std::uint32_t>(next), std::memory_order_relaxed);
  if (differs(sample, last)) timing.last_sample.store(static_cast<std::uint32_t>(sample), std::memory_order_relaxed);
}

inline void record_sends(detail::Timing& timing, std::uint32_t sends) noexcept {
  const std::uint32_t known = timing.sends.load(std::memory_order_relaxed);
  // As rarely as the cost, and for the same reason.
  if (std::max(sends, known) / 2 > std::min(sends, known) + 2) timing.sends.store(sends, std::memory_order_relaxed);
}

inline void record_blocking(detail::Timing& timing, platform::Duration so_far) noexcept {
  const auto cost = static_cast<std::uint32_t>(std::min<platform::Duration>(so_far, std::chrono::seconds{1}).count());
  timing.cost.store(cost, std::memory_order_relaxed);
  timing.blocks.store(true, std::memory_order_relaxed);
}

/// Keeps a kind marked as blocking for only as long as its handlers mostly sleep, and for longer than a change of
/// thread.
inline void review_blocking(detail::Timing& timing, platform::Duration elapsed, platform::Duration cpu) noexcept {
  using namespace std::chrono_literals;
  if (elapsed - cpu < 200us || cpu > 1ms) timing.blocks.store(false, std::memory_order_relaxed);
}

}  // namespace tarry::scheduler
