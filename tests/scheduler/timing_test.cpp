#include "scheduler/timing.hpp"

#include <gtest/gtest.h>

namespace tarry::scheduler {
namespace {

using namespace std::chrono_literals;

class Cost : public testing::Test {
 protected:
  platform::Duration after(platform::Duration sample, int times = 1) {
    for (int time = 0; time < times; ++time) record_sample(kind_.timing, sample);
    return known_cost(kind_);
  }

  detail::Kind kind_{};
};

TEST_F(Cost, IgnoresAColdFirstSample) {
  EXPECT_EQ(after(10us), 0ns);
  EXPECT_EQ(after(100ns), 100ns);
}

TEST_F(Cost, BelievesALongFirstSample) { EXPECT_EQ(after(5ms), 5ms); }

TEST_F(Cost, IsNotInflatedByOneDisturbedSample) {
  after(100ns, 10);
  EXPECT_LE(after(10ms), 200ns);
}

TEST_F(Cost, FollowsALastingChangeEitherWay) {
  after(100ns, 10);
  const platform::Duration risen = after(1ms, 4);
  EXPECT_GE(risen, 500us);
  EXPECT_LE(risen, 1ms);
  EXPECT_LE(after(100ns, 10), 200ns);
}

TEST_F(Cost, IsNeverZeroOnceKnown) { EXPECT_GT(after(-5ns, 10), 0ns); }

TEST_F(Cost, DoesNotOverflow) { EXPECT_EQ(after(24h, 10), 1s); }

TEST_F(Cost, IsNotRewrittenForJitter) {
  after(1000ns, 10);
  EXPECT_EQ(after(1100ns), 1000ns);
  EXPECT_EQ(after(900ns), 1000ns);
}

}  // namespace
}  // namespace tarry::scheduler
