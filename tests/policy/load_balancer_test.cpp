#include "policy/load_balancer.hpp"

#include "support/surveys.hpp"

#include <gtest/gtest.h>

namespace tarry::test {
namespace {

using namespace std::chrono_literals;
using policy::Motive;
using policy::Plan;
using policy::Survey;

class LoadBalancer : public testing::Test {
 protected:
  Plan look(const Survey& survey) { return balance_by_load(survey, memory_); }

  // The verdict on the change that the last look made.
  Plan judge(const Survey& after) {
    EXPECT_TRUE(look(after).empty());
    return look(after);
  }

  // How many looks pass before one changes something.
  int looks_until_change(const Survey& survey) {
    int looks = 0;
    while (looks < 1000 && look(survey).empty()) ++looks;
    return looks;
  }

  policy::BalanceMemory memory_;

  // Two light actors, whose link the samples miss while they live together.
  const Survey together_ = survey_of(2, {{1, 0, 0.52, 20ns}, {2, 0, 0.48, 20ns}});
  const Survey slower_apart_ = survey_of(2, {{1, 1, 1, 200ns, 2}, {2, 0, 0.9, 200ns, 1}});
};

TEST_F(LoadBalancer, LooksLessOftenWhileNothingChangesAndSoonAfterADonation) {
  Survey calm = survey_of(2, {{1, 0, 0.7}});
  EXPECT_EQ(look(calm).next_look, 2 * policy::shortest_look);
  for (int count = 0; count < 10; ++count) look(calm);
  EXPECT_EQ(look(calm).next_look, policy::longest_look);
  calm.donated = true;
  EXPECT_EQ(look(calm).next_look, policy::shortest_look);
}

TEST_F(LoadBalancer, KeepsASpreadThatRaisedThroughput) {
  ASSERT_EQ(look(together_).motive, Motive::overload);
  const Plan verdict = judge(survey_of(2, {{1, 1, 1, 20ns}, {2, 0, 1, 20ns}}));
  EXPECT_TRUE(verdict.empty());
  EXPECT_FALSE(verdict.keep_light_actors);
}

TEST_F(LoadBalancer, UndoesASpreadThatLoweredItAndWaitsLongerEachTime) {
  ASSERT_EQ(destinations(look(together_)), (Destinations{{1, 1}}));
  int last_wait = -1;
  for (int attempt = 0; attempt < 5; ++attempt) {
    const Plan verdict = judge(slower_apart_);
    EXPECT_EQ(verdict.motive, Motive::undo);
    EXPECT_EQ(destinations(verdict), (Destinations{{1, 0}}));
    EXPECT_TRUE(verdict.keep_light_actors);
    const int wait = looks_until_change(together_);
    EXPECT_GT(wait, last_wait);
    last_wait = wait;
  }
  EXPECT_LT(last_wait, 1000);
}

TEST_F(LoadBalancer, UndoesASpreadThatOnlyMadeTheSameWorkSlower) {
  ASSERT_FALSE(look(together_).empty());
  EXPECT_EQ(judge(survey_of(2, {{1, 1, 1, 60ns}, {2, 0, 1, 60ns}})).motive, Motive::undo);
}

TEST_F(LoadBalancer, DoesNotBlameASpreadForALoadThatFell) {
  ASSERT_FALSE(look(together_).empty());
  EXPECT_TRUE(judge(survey_of(2, {{1, 1, 0.1, 20ns}, {2, 0, 0.1, 20ns}})).empty());
}

TEST_F(LoadBalancer, HoldsDonationBackAfterAGatheringThatPaid) {
  ASSERT_EQ(look(slower_apart_).motive, Motive::chatter);
  const Plan verdict = judge(survey_of(2, {{1, 1, 0.5, 20ns, 2}, {2, 1, 0.5, 20ns, 1}}));
  EXPECT_TRUE(verdict.empty());
  EXPECT_TRUE(verdict.keep_light_actors);
}

TEST_F(LoadBalancer, UndoesAGatheringThatLoweredThroughputAndWaits) {
  ASSERT_EQ(destinations(look(slower_apart_)), (Destinations{{2, 1}}));
  EXPECT_EQ(destinations(judge(survey_of(2, {{1, 1, 0.5, 180ns, 2}, {2, 1, 0.5, 180ns, 1}}))), (Destinations{{2, 0}}));
  EXPECT_GT(looks_until_change(slower_apart_), 4);
}

TEST_F(LoadBalancer, ShrinksOnlyOnALongSurveyWithoutDonations) {
  const std::vector<Cast> light{{1, 0, 0.1}, {2, 1, 0.1}};
  EXPECT_TRUE(look(survey_of(2, light)).empty());
  Survey full = survey_of(2, light, policy::longest_look);
  EXPECT_EQ(look(full).drains.size(), 1);
  full.donated = true;
  EXPECT_TRUE(look(full).empty());
}

}  // namespace
}  // namespace tarry::test
