#include "policy/idle_model.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <span>

namespace tarry::policy {
namespace {

constexpr std::uint32_t sample_weight = 256;  // Leaves room for a sample to fade.

// The longest gap that has a bucket. With exponential gaps, stopping at c costs up to 13% more than the best delay,
// and stopping at 2c up to 2%. Only stamps see that far for free.
double horizon(const IdleRules& rules) { return rules.sampling == Sampling::stamped ? 2 : 1; }

}  // namespace

double sample_size(double confidence, double error) {
  // Bisects for the z that leaves 1 - confidence in the two tails of the normal distribution.
  double z = 0;
  for (int bit = 3; bit > -30; --bit) {
    const double further = z + std::ldexp(1.0, bit);
    if (std::erf(further / std::numbers::sqrt2) < confidence) z = further;
  }
  return std::max(1.0, std::ceil(z * z / (4 * error * error)));
}

IdlePlan IdleModel::plan(const IdleRules& rules, double draw) const noexcept {
  if (rules.sampling == Sampling::stamped) return {delay_, true};
  // The greedy rate is p / (1 - p)^2, here without the division.
  const bool greedy = rules.sampling == Sampling::greedy && draw * (1 - chance_) * (1 - chance_) < chance_;
  return greedy || draw < rules.least_rate ? IdlePlan{1, true} : IdlePlan{delay_, false};
}

void IdleModel::learn(const IdleRules& rules, IdlePlan plan, double gap) noexcept {
  if (delay_ > 0 && !keeps_paying(rules, gap)) {
    *this = {};
  } else if (plan.is_sample) {
    add_sample(rules, gap);
  }
}

// Samples are rare once messages are, so they alone would take thousands of waits to end a delay that has gone stale.
bool IdleModel::keeps_paying(const IdleRules& rules, double gap) noexcept {
  loss_ += gap <= delay_ ? gap - 1 : delay_;
  if (++audited_ < rules.sample_size) return true;
  const bool paid = loss_ < 0;
  loss_ = 0;
  audited_ = 0;
  return paid;
}

void IdleModel::add_sample(const IdleRules& rules, double gap) noexcept {
  const double buckets = rules.buckets;
  weights_[static_cast<std::size_t>(std::clamp(gap / horizon(rules) * buckets, 0.0, buckets))] += sample_weight;
  const unsigned hit = gap < 1 ? 1 : 0;
  hits_ += hit;
  ++samples_;
  chance_ += (hit - chance_) / (decisions_ == 0 ? samples_ : rules.sample_size);
  if (samples_ < rules.sample_size) return;

  decide(rules);
  chance_ = static_cast<double>(hits_) / samples_;
  samples_ = hits_ = 0;
  ++decisions_;
}

// Takes the bucket with the least δ - p, if that is negative. The paper charges every spin its whole delay as δ. With
// stamps, δ is the mean time spun, as a message ends the spin.
void IdleModel::decide(const IdleRules& rules) noexcept {
  const bool stamped = rules.sampling == Sampling::stamped;
  const std::span weights{weights_.data(), rules.buckets + 1};
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  const double width = horizon(rules) / rules.buckets;
  double spun = 0;
  double arrived = 0;
  double least = 0;
  delay_ = 0;
  for (unsigned bucket = 0; bucket < rules.buckets; ++bucket) {
    spun += width * (stamped ? total - arrived - weights[bucket] / 2.0 : total);
    arrived += weights[bucket];
    // A tie goes to the longer delay, which has cost nothing so far and outlasts a hiccup.
    if (const double loss = spun - arrived; loss < 0 && loss <= least) {
      least = loss;
      delay_ = (bucket + 1) * width;
    }
  }
  // Stamps come so fast that one round of them may fall within a single burst, so they fade instead.
  for (std::uint32_t& weight : weights) weight = stamped ? weight * 7 / 8 : 0;
}

}  // namespace tarry::policy
