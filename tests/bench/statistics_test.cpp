#include "harness/statistics.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>
#include <random>

namespace bench {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

std::vector<double> countdown(std::size_t from) {
  std::vector<double> values(from);
  std::iota(values.rbegin(), values.rend(), 1);
  return values;
}

TEST(Statistics, MedianIsTheMiddleValueOrTheMeanOfTheMiddleTwo) {
  EXPECT_EQ(median({7}), 7);
  EXPECT_EQ(median({900, 1, 3}), 3);
  EXPECT_EQ(median({4, 900, 1, 3}), 3.5);
}

TEST(Statistics, FiveValuesGiveNoInterval) {
  const Estimate five = estimate(countdown(5));
  EXPECT_EQ(five.median, 3);
  EXPECT_FALSE(five.interval);
}

// Each rank is the highest r for which the binomial(size, 1/2) chance of fewer than r is at most 2.5%.
TEST(Statistics, IntervalEndsAtTheRanksOfTheSignTest) {
  for (const auto& [size, rank] :
       {std::pair<std::size_t, double>{6, 1}, {8, 1}, {9, 2}, {12, 3}, {20, 6}, {100, 40}, {2000, 956}}) {
    const Interval interval = estimate(countdown(size)).interval.value();
    EXPECT_EQ(interval.low, rank) << size;
    EXPECT_EQ(interval.high, static_cast<double>(size) + 1 - rank) << size;
  }
}

TEST(Statistics, IntervalCoversTheMedianOfSkewedNoiseAsOftenAsItClaims) {
  std::mt19937 random{1};
  std::lognormal_distribution<double> noise;  // Its median is 1.
  int covered = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::vector<double> values(15);
    std::ranges::generate(values, [&] { return noise(random); });
    const Interval interval = estimate(values).interval.value();
    covered += interval.low <= 1 && 1 <= interval.high ? 1 : 0;
  }
  EXPECT_NEAR(covered / 2000.0, 0.965, 0.015);
}

TEST(Statistics, PairingCancelsWhatSlowsAWholeRound) {
  EXPECT_THAT(paired_ratios(std::vector{20.0, 200.0, 50.0}, std::vector{10.0, 100.0, 25.0}), ElementsAre(2, 2, 2));
}

TEST(Statistics, GeometricMeansAreTakenRoundByRound) {
  const std::vector<std::vector<double>> series{{2, 0.5}, {8, 2}};
  EXPECT_THAT(geometric_means(series), ElementsAre(DoubleNear(4, 1e-12), DoubleNear(1, 1e-12)));
}

}  // namespace
}  // namespace bench
