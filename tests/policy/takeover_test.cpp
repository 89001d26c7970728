#include "policy/takeover.hpp"

#include <gtest/gtest.h>

namespace tarry::policy {
namespace {

using namespace std::chrono_literals;

TEST(Takeover, TellsStallsApartByCpuTimeAndState) {
  EXPECT_EQ(classify_stall(1ms, 10us, false), Stall::blocked);
  EXPECT_EQ(classify_stall(1ms, 10us, true), Stall::descheduled);
  EXPECT_EQ(classify_stall(1ms, 990us, true), Stall::computing);
  EXPECT_EQ(classify_stall(20ms, 1ms, true), Stall::computing) << "on a crowded machine";
  EXPECT_EQ(classify_stall(20ms, 1ms, false), Stall::blocked) << "after a computation";
}

TEST(Takeover, LimitsComputingThreadsApartFromBlockedOnes) {
  constexpr LentThreads limit{.total = 8, .computing = 2};
  EXPECT_TRUE(has_room(Stall::computing, {.total = 7, .computing = 1}, limit));
  EXPECT_FALSE(has_room(Stall::computing, {.total = 2, .computing = 2}, limit));
  EXPECT_TRUE(has_room(Stall::blocked, {.total = 2, .computing = 2}, limit));
  EXPECT_FALSE(has_room(Stall::blocked, {.total = 8, .computing = 0}, limit));
}

TEST(Takeover, LeavesAComputationAloneUnlessItHoldsSomebodyUp) {
  EXPECT_FALSE(should_take_over(Stall::computing, Waiting::nobody, 1h));
  EXPECT_TRUE(should_take_over(Stall::computing, Waiting::others, 1ms));
  EXPECT_FALSE(should_take_over(Stall::computing, Waiting::flooded, 10ms));
  EXPECT_TRUE(should_take_over(Stall::computing, Waiting::flooded, 1s));
  EXPECT_TRUE(should_take_over(Stall::blocked, Waiting::nobody, 1ms));
  EXPECT_FALSE(should_take_over(Stall::descheduled, Waiting::others, 1s));
}

}  // namespace
}  // namespace tarry::policy
