#include "policy/count_balancer.hpp"

#include "support/surveys.hpp"

#include <gtest/gtest.h>

namespace tarry::test {
namespace {

using namespace std::chrono_literals;

Destinations plan(unsigned workers, const std::vector<Cast>& cast, unsigned threshold = 1000) {
  return destinations(policy::balance_by_count(survey_of(workers, cast), threshold));
}

// 8,000 messages without a rest.
std::vector<Cast> crowd() {
  return {{1, 0, 0.25, 1us, 0, 40}, {2, 0, 0.25, 1us, 0, 30}, {3, 0, 0.25, 1us, 0, 20}, {4, 0, 0.25, 1us, 0, 10}};
}

TEST(CountBalancer, ShedsTheMostBackloggedWhileItsOwnBacklogStaysTheLarger) {
  EXPECT_EQ(plan(2, crowd()), (Destinations{{1, 1}, {4, 1}}));
}

TEST(CountBalancer, WaitsForTheThreshold) {
  EXPECT_FALSE(plan(2, crowd(), 8000).empty());
  EXPECT_TRUE(plan(2, crowd(), 8001).empty());
}

TEST(CountBalancer, PrefersAnUnusedWorkerAndAtTheLimitTheLeastBacklogged) {
  std::vector<Cast> cast = crowd();
  cast.push_back({5, 1, 0.01, 1us, 0, 0});
  EXPECT_EQ(plan(3, cast).at(1), 2);
  cast.push_back({6, 2, 0.01, 1us, 0, 5});
  EXPECT_EQ(plan(3, cast).at(1), 1);
}

TEST(CountBalancer, LeavesHeldActors) {
  std::vector<Cast> cast = crowd();
  cast[0].movable = false;
  EXPECT_EQ(plan(2, cast), (Destinations{{2, 1}, {3, 1}}));
}

}  // namespace
}  // namespace tarry::test
