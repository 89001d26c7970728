#include "policy/idle_model.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>
#include <vector>

namespace tarry::policy {
namespace {

using Random = std::mt19937_64;
using Gaps = std::function<double(Random&)>;

constexpr double never = 1e9;

double uniform(Random& random) { return std::generate_canonical<double, 53>(random); }

Gaps constant(double gap) {
  return [=](Random&) { return gap; };
}

Gaps exponential(double mean) {
  return [=](Random& random) { return -mean * std::log1p(-uniform(random)); };
}

Gaps two_peaked(double share, double early, double late) {
  return [=](Random& random) { return uniform(random) < share ? early : late; };
}

IdleRules rules_for(Sampling sampling, double least_rate = 0.002, unsigned samples = 43) {
  return {.sampling = sampling, .least_rate = least_rate, .sample_size = samples, .buckets = 32};
}

double cost_of(double delay, double gap) { return gap <= delay ? gap : delay + 1; }

/// A model, and a clock that only its waits move. A switch takes one unit of time.
class Waiter {
 public:
  explicit Waiter(IdleRules rules, unsigned seed = 1) : rules_{rules}, random_{seed} {}

  /// Returns the mean time that a wait has cost.
  double wait(const Gaps& gaps, int count) {
    double cost = 0;
    for (int index = 0; index < count; ++index) {
      const IdlePlan plan = model.plan(rules_, uniform(random_));
      const double gap = gaps(random_);
      model.learn(rules_, plan, gap <= plan.delay || rules_.sampling == Sampling::stamped ? gap : unseen);
      cost += cost_of(plan.delay, gap);
    }
    return cost / count;
  }

  int waits_until(const Gaps& gaps, const std::function<bool()>& done) {
    int waits = 0;
    for (; !done() && waits < 1'000'000; ++waits) wait(gaps, 1);
    return waits;
  }

  IdleModel model;

 private:
  IdleRules rules_;
  Random random_;
};

double mean_waits_to_decide(IdleRules rules, double chance) {
  constexpr unsigned seeds = 300;
  double waits = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    Waiter waiter{rules, seed};
    waits += waiter.waits_until(two_peaked(chance, 0.01, never), [&] { return waiter.model.decisions() > 0; });
  }
  return waits / seeds;
}

TEST(IdleModel, TheSampleSizeFollowsFromConfidenceAndError) {
  EXPECT_EQ(sample_size(0.95, 0.15), 43);
  EXPECT_EQ(sample_size(0.95, 0.05), 385);
  EXPECT_EQ(sample_size(0.99, 0.05), 664);
  EXPECT_EQ(sample_size(1e-12, 0.9), 1);
}

TEST(IdleModel, PlainSamplingAtOnePercentTakes4300Waits) {
  EXPECT_NEAR(mean_waits_to_decide(rules_for(Sampling::plain, 0.01), 0.9), 4300, 150);
}

TEST(IdleModel, GreedySamplingStaysWithinThePapersBound) {
  constexpr double rate = 0.01;
  constexpr int n = 43;
  double harmonic = 0;
  for (int term = 1; term <= n; ++term) harmonic += 1.0 / term;
  for (const auto& [chance, expected] : {std::pair{0.9, 54}, {0.5, 146}, {0.1, 1200}}) {
    const double bound = 1 + (1 + 1 / (2 + 1 / rate)) * n * (1 - chance) / rate + n * harmonic * (1 - chance) + n;
    const double waits = mean_waits_to_decide(rules_for(Sampling::greedy, rate), chance);
    EXPECT_LT(waits, bound) << chance;
    EXPECT_NEAR(waits, expected, 0.2 * expected) << chance;
  }
}

TEST(IdleModel, StampsDecideAfterExactlyOneSampleSize) {
  EXPECT_EQ(mean_waits_to_decide(rules_for(Sampling::stamped), 0.1), 43);
}

const std::vector<Gaps> distributions{constant(0.2),
                                      constant(0.9),
                                      constant(1.3),
                                      constant(never),
                                      exponential(0.1),
                                      exponential(0.5),
                                      exponential(0.75),
                                      exponential(3),
                                      two_peaked(0.5, 0.1, never),
                                      two_peaked(0.3, 0.1, 0.55),
                                      two_peaked(0.7, 0.1, 0.9),
                                      two_peaked(0.2, 0.4, never),
                                      two_peaked(0.95, 0.02, never)};

std::vector<double> draw(const Gaps& gaps, std::size_t count, unsigned seed) {
  Random random{seed};
  std::vector<double> drawn(count);
  std::ranges::generate(drawn, [&] { return gaps(random); });
  return drawn;
}

TEST(IdleModel, TheDecisionHasTheLeastDelayMinusChance) {
  const IdleRules rules = rules_for(Sampling::plain, 1);
  for (unsigned seed = 0; seed < 20 * distributions.size(); ++seed) {
    const std::vector<double> gaps = draw(distributions[seed % distributions.size()], rules.sample_size, seed);
    const auto loss = [&](double delay) {
      return delay - static_cast<double>(std::ranges::count_if(gaps, [&](double gap) { return gap < delay; })) / 43;
    };
    double least = 0;
    for (int bucket = 1; bucket <= 32; ++bucket) least = std::min(least, loss(bucket / 32.0));

    IdleModel model;
    for (const double gap : gaps) model.learn(rules, model.plan(rules, 0), gap);
    EXPECT_NEAR(loss(model.delay()), least, 1e-9) << seed;
    EXPECT_EQ(model.delay() > 0, least < 0) << seed;
  }
}

TEST(IdleModel, WithStampsItCostsWithin15PercentOfTheBestFixedDelay) {
  for (std::size_t index = 0; index < distributions.size(); ++index) {
    const std::vector<double> gaps = draw(distributions[index], 20'000, 7);
    double best = 1;
    for (int step = 1; step <= 128; ++step) {
      double cost = 0;
      for (const double gap : gaps) cost += cost_of(step / 16.0, gap);
      best = std::min(best, cost / static_cast<double>(gaps.size()));
    }
    Waiter waiter{rules_for(Sampling::stamped)};
    waiter.wait(distributions[index], 500);
    EXPECT_LT(waiter.wait(distributions[index], 20'000), 1.15 * best) << index;
  }
}

TEST(IdleModel, WhenNothingComesItLosesOnlyTheLeastSamplingRate) {
  for (const Sampling sampling : {Sampling::plain, Sampling::greedy}) {
    Waiter waiter{rules_for(sampling, 0.01)};
    EXPECT_NEAR(1 / waiter.wait(constant(never), 400'000), 1 / (1 + 0.01), 0.0005);
  }
  EXPECT_EQ(Waiter{rules_for(Sampling::stamped)}.wait(constant(never), 10'000), 1);
}

TEST(IdleModel, ItStopsSpinningSoonAfterMessagesStop) {
  for (const Sampling sampling : {Sampling::plain, Sampling::greedy, Sampling::stamped}) {
    for (int busy = 50'000; busy < 50'043; busy += 6) {
      Waiter waiter{rules_for(sampling)};
      waiter.wait(constant(0.05), busy);
      ASSERT_GT(waiter.model.delay(), 0);
      EXPECT_LE(waiter.waits_until(constant(never), [&] { return waiter.model.delay() == 0; }), 2 * 43);
      EXPECT_LT(waiter.wait(constant(never), 5'000), 1.02);
    }
  }
}

TEST(IdleModel, ItSpinsAgainOnceMessagesReturn) {
  for (const auto& [sampling, most] :
       {std::pair{Sampling::stamped, 86}, {Sampling::greedy, 5'000}, {Sampling::plain, 60'000}}) {
    Waiter waiter{rules_for(sampling)};
    waiter.wait(constant(never), 50'000);
    EXPECT_LE(waiter.waits_until(constant(0.05), [&] { return waiter.model.delay() > 0.05; }), most);
  }
}

}  // namespace
}  // namespace tarry::policy
