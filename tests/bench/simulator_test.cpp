#include "simulator/simulator.hpp"

#include <gtest/gtest.h>

namespace bench::simulator {
namespace {

class Simulated : public testing::TestWithParam<Load> {};
INSTANTIATE_TEST_SUITE_P(Loads, Simulated, testing::Values(Load::even, Load::skewed, Load::clustered, Load::shifting));

TEST_P(Simulated, WorkersAreUsedWellAndComeToRest) {
  for (const std::uint32_t seed : {1U, 2U}) {
    const Outcome outcome = simulate({.load = GetParam(), .workers = 8, .seed = seed});
    EXPECT_GE(outcome.efficiency, 0.9) << seed;
    EXPECT_LE(outcome.efficiency, 1.0 + 1e-9) << seed;
    EXPECT_GT(outcome.moves_per_second, 0) << seed;
    EXPECT_EQ(outcome.late_moves, 0) << seed;
  }
}

TEST(Simulator, ChargesForEverySendBetweenWorkers) {
  const Outcome dealt = simulate({.load = Load::clustered, .workers = 4, .balancing = tarry::Balancing::fixed});
  EXPECT_NEAR(dealt.efficiency, 50.0 / (50 + 150) / 0.9, 0.01);
  EXPECT_EQ(dealt.moves_per_second, 0);
}

}  // namespace
}  // namespace bench::simulator
