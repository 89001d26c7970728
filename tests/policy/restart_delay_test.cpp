#include "policy/restart_delay.hpp"

#include <gtest/gtest.h>

namespace tarry::policy {
namespace {

using namespace std::chrono_literals;

TEST(Backoff, DoublesUpToItsLimit) {
  EXPECT_EQ(restart_delay(100ms, 1s, 0, 0), 100ms);
  EXPECT_EQ(restart_delay(100ms, 1s, 3, 0), 800ms);
  EXPECT_EQ(restart_delay(100ms, 1s, 4, 0), 1s);
  EXPECT_EQ(restart_delay(0s, 1s, ~0U, 0.5), 0s);
}

TEST(Backoff, IsStretchedEvenBeyondItsLimit) {
  EXPECT_EQ(restart_delay(100ms, 1s, 1, 0.25), 250ms);
  EXPECT_EQ(restart_delay(100ms, 1s, 9, 0.5), 1500ms);
}

TEST(Backoff, NeitherOverflowsNorGoesNegative) {
  EXPECT_EQ(restart_delay(1h, std::chrono::nanoseconds::max(), ~0U, 1), std::chrono::years{100});
  EXPECT_EQ(restart_delay(-1s, 1s, 2, 0), 0s);
  EXPECT_EQ(restart_delay(1s, 1s, 0, -2), 0s);
}

}  // namespace
}  // namespace tarry::policy
