// Learns how long to spin before giving up a wait, after A. Prokopec, "Accelerating by Idling" (Euro-Par 2017).
//
// Every time here is a multiple of c, the cost of giving up and coming back.
#pragma once

#include <array>
#include <cstdint>
#include <limits>

namespace tarry::policy {

inline constexpr unsigned most_buckets = 64;

/// The gap of a wait that was given up, if nothing tells when its message came.
inline constexpr double unseen = std::numeric_limits<double>::infinity();

enum class Sampling {
  plain,    ///< A fixed share of the waits spins for the whole of c.
  greedy,   ///< That share grows with the chance of a message.
  stamped,  ///< Every wait is a sample, because even one that is given up learns its gap.
};

struct IdleRules {
  Sampling sampling;
  double least_rate;
  unsigned sample_size;
  unsigned buckets;
};

/// How many samples estimate a chance to within `error`, with this confidence.
double sample_size(double confidence, double error);

struct IdlePlan {
  double delay = 0;
  bool is_sample = false;
};

/// One waiter's knowledge. It must be given the same rules every time.
class IdleModel {
 public:
  /// `draw` is uniform in [0, 1).
  [[nodiscard]] IdlePlan plan(const IdleRules& rules, double draw) const noexcept;

  /// Takes the time from the start of a planned wait to its message.
  void learn(const IdleRules& rules, IdlePlan plan, double gap) noexcept;

  /// How long a wait spins unless it spins for a sample.
  [[nodiscard]] double delay() const noexcept { return delay_; }

  [[nodiscard]] std::uint64_t decisions() const noexcept { return decisions_; }

 private:
  [[nodiscard]] bool keeps_paying(const IdleRules& rules, double gap) noexcept;
  void add_sample(const IdleRules& rules, double gap) noexcept;
  void decide(const IdleRules& rules) noexcept;

  double delay_ = 0;
  double chance_ = 1;  ///< Of a message within c. It starts high, so that greedy sampling takes the first wait.
  double loss_ = 0;    ///< What the delay has cost less what it has saved, over the last `audited_` waits.
  unsigned audited_ = 0;
  unsigned samples_ = 0;
  unsigned hits_ = 0;
  std::uint64_t decisions_ = 0;
  std::array<std::uint32_t, most_buckets + 1> weights_{};  ///< The one after the last bucket is for longer gaps.
};

}  // namespace tarry::policy
