#include "policy/placement.hpp"

#include "support/surveys.hpp"

#include <gtest/gtest.h>

#include <set>

namespace tarry::test {
namespace {

using namespace std::chrono_literals;
using policy::Candidates;

Destinations spread(const policy::Survey& survey, Candidates candidates = Candidates::certain) {
  return destinations(plan_spread(survey, candidates));
}

std::vector<Cast> two_pairs() {
  return {{1, 0, 0.3, 10ns, 2}, {2, 0, 0.25, 10ns, 1}, {3, 0, 0.25, 10ns, 4}, {4, 0, 0.2, 10ns, 3}};
}

TEST(Spread, UsesNoMoreWorkersThanTheLoadNeeds) {
  EXPECT_EQ(spread(survey_of(8, {{1, 0, 0.27}, {2, 0, 0.26}, {3, 0, 0.24}, {4, 0, 0.23}})),
            (Destinations{{1, 1}, {2, 1}}));
}

TEST(Spread, LeavesAWorkerThatRests) { EXPECT_TRUE(spread(survey_of(2, {{1, 0, 0.4}, {2, 0, 0.4}})).empty()); }

TEST(Spread, LeavesAChainThatNeverRests) {
  EXPECT_TRUE(spread(survey_of(2, {{1, 0, 0.5}, {2, 0, 0.5}}, 8ms, true)).empty());
}

TEST(Spread, GoesByTimeAndNotByCount) {
  EXPECT_EQ(spread(survey_of(2, {{1, 0, 0.5, 20us}, {2, 0, 0.25, 100ns}, {3, 0, 0.25, 100ns}})),
            (Destinations{{1, 1}}));
}

TEST(Spread, CountsBacklogsAndSoScalesOutAtOnce) {
  std::vector<Cast> cast;
  for (std::uint64_t id = 1; id <= 4; ++id) cast.push_back({id, 0, 0.25, 10us, 0, 100'000});
  std::set<unsigned> workers;
  for (const auto& [id, to] : spread(survey_of(8, cast))) workers.insert(to);
  EXPECT_EQ(workers, (std::set{1U, 2U, 3U}));
}

TEST(Spread, MovesActorsThatTalkTogether) {
  EXPECT_EQ(spread(survey_of(2, two_pairs())), (Destinations{{1, 1}, {2, 1}}));
}

TEST(Spread, PartsActorsWhoseWorkDwarfsTheirTalk) {
  EXPECT_EQ(spread(survey_of(2, {{1, 0, 0.55, 10us, 2}, {2, 0, 0.45, 10us, 1}})).size(), 1);
}

TEST(Spread, PartsAGroupOnlyAsALastResortAndNeverTheLightest) {
  const policy::Survey middling = survey_of(2, {{1, 0, 0.55, 300ns, 2}, {2, 0, 0.45, 300ns, 1}});
  EXPECT_TRUE(spread(middling, Candidates::all).empty());
  EXPECT_EQ(spread(middling, Candidates::parts).size(), 1);
  EXPECT_TRUE(spread(survey_of(2, {{1, 0, 0.55, 20ns, 2}, {2, 0, 0.45, 20ns, 1}}), Candidates::parts).empty());
}

TEST(Spread, DoesNotTieHeavyActorsThroughACheapCollector) {
  EXPECT_EQ(spread(survey_of(2, {{1, 0, 0.5, 2us, 3}, {2, 0, 0.48, 2us, 3}, {3, 0, 0.02, 20ns}})).size(), 1);
}

TEST(Spread, LeavesLightActorsWhenToldTo) { EXPECT_TRUE(spread(survey_of(2, two_pairs()), Candidates::heavy).empty()); }

TEST(Spread, WaitsUntilItHasSeenEnoughOfLightActors) {
  const policy::Survey glimpse = survey_of(2, two_pairs(), 200us);
  EXPECT_TRUE(spread(glimpse).empty());
  EXPECT_EQ(spread(glimpse, Candidates::all).size(), 2);
}

TEST(Spread, LeavesAHeldActorAndItsPeers) {
  std::vector<Cast> cast = two_pairs();
  cast[1].movable = false;
  EXPECT_EQ(spread(survey_of(2, cast)), (Destinations{{3, 1}, {4, 1}}));
}

TEST(Spread, ChargesTheLivingWithTheTimeOfActorsThatHaveEnded) {
  EXPECT_EQ(spread(survey_of(2, {{1, 0, 0.11}, {2, 0, 0.1}, {0, 0, 0.79}})), (Destinations{{1, 1}}));
}

TEST(Gathering, BringsAPairToItsBusierMember) {
  const auto plan = plan_gathering(survey_of(2, {{1, 0, 0.4, 200ns, 2}, {2, 1, 0.5, 200ns, 1}}));
  EXPECT_EQ(destinations(plan), (Destinations{{1, 1}}));
  EXPECT_TRUE(plan.drains.empty());
}

TEST(Gathering, BringsAPairToItsHeldMember) {
  const auto plan = plan_gathering(survey_of(2, {{1, 0, 0.4, 200ns, 2, 0, false}, {2, 1, 0.5, 200ns, 1}}));
  EXPECT_EQ(destinations(plan), (Destinations{{2, 0}}));
}

TEST(Gathering, DrainsAWorkerWhenTheGroupIsTooLargeToSee) {
  std::vector<Cast> ring;
  for (unsigned id = 1; id <= 100; ++id) ring.push_back({id, 1 + id % 2, 0.01, 200ns, 1 + id % 100});
  const auto plan = plan_gathering(survey_of(3, ring, 2ms));
  ASSERT_EQ(plan.drains.size(), 1);
  EXPECT_EQ(plan.drains[0].from, 2);
  EXPECT_EQ(plan.drains[0].to, 1);
}

TEST(Gathering, LeavesHeavyActorsAndDeepBacklogs) {
  EXPECT_TRUE(plan_gathering(survey_of(2, {{1, 0, 0.5, 10us, 2}, {2, 1, 0.5, 10us, 1}})).empty());
  EXPECT_TRUE(plan_gathering(survey_of(2, {{1, 0, 1, 100ns, 2, 100'000}, {2, 1, 0.2, 10ns}})).empty());
}

TEST(Shrinking, DrainsOnlyWhatFitsEasilyAndOnlyDownwards) {
  const auto plan = plan_shrinking(survey_of(4, {{1, 0, 0.35}, {2, 2, 0.1}, {3, 3, 0.1}}));
  ASSERT_EQ(plan.drains.size(), 1);
  EXPECT_EQ(plan.drains[0].from, 3);
  EXPECT_EQ(plan.drains[0].to, 2);
}

}  // namespace
}  // namespace tarry::test
