#include "policy/donation.hpp"

#include <gtest/gtest.h>

#include <random>
#include <vector>

namespace tarry::policy {
namespace {

using namespace std::chrono_literals;
using std::chrono::nanoseconds;
using Actors = std::vector<ReadyActor>;

constexpr DonationCosts costs{.wake = 20us, .move = 2us};

auto plan(const Actors& actors, nanoseconds running = {}) {
  return plan_donation({actors, actors.size(), running}, costs);
}

TEST(Donation, OfNothingIsNothing) { EXPECT_TRUE(plan({}, 1s).none()); }

TEST(Donation, KeepsAnOnlyActor) { EXPECT_TRUE(plan({{1s}}).none()); }

TEST(Donation, KeepsWorkThatIsDoneBeforeAWorkerWakes) { EXPECT_TRUE(plan(Actors(6, {3us})).none()); }

TEST(Donation, KeepsActorsNotWorthMovingHoweverMany) {
  EXPECT_TRUE(plan_donation({Actors(donation_window, {1us}), 1'000'000}, costs).none());
}

TEST(Donation, GivesTheNewerHalfOfEqualActors) { EXPECT_EQ(plan(Actors(8, {1ms})), 0b1111'0000); }

TEST(Donation, GivesWhatWaitsBehindALongHandler) { EXPECT_EQ(plan({{1ms}}, 10ms), 0b1); }

TEST(Donation, PassesOverHeldActors) { EXPECT_EQ(plan({{1ms}, {1ms, false}}), 0b01); }

TEST(Donation, GivesTheWholeWindowOfALongQueue) {
  EXPECT_TRUE(plan_donation({Actors(donation_window, {1ms}), 1000}, costs).all());
}

TEST(Donation, AlwaysBringsTheFinishForward) {
  std::minstd_rand random{1};
  const auto any_work = [&] { return nanoseconds{random() % (1U << random() % 22)}; };
  int donations = 0;
  for (int trial = 0; trial < 10'000; ++trial) {
    Actors actors(1 + random() % donation_window);
    for (ReadyActor& actor : actors) actor = {any_work(), random() % 4 != 0};
    const nanoseconds running = any_work();
    const auto picks = plan(actors, running);
    if (picks.none()) continue;
    ++donations;
    ASSERT_TRUE((picks >> actors.size()).none());
    nanoseconds given{};
    nanoseconds kept = running;
    for (std::size_t index = 0; index < actors.size(); ++index) {
      ASSERT_TRUE(actors[index].movable || !picks[index]);
      (picks[index] ? given : kept) += actors[index].work;
    }
    ASSERT_GE(given, costs.wake);
    ASSERT_LT(costs.wake + given, given + kept);
  }
  EXPECT_GT(donations, 1000);
}

TEST(Donation, CallsABacklogLightByItsDepthAndTheCostOfItsMessages) {
  EXPECT_TRUE(is_light(50us, 1000));
  EXPECT_FALSE(is_light(50us, 10));
  EXPECT_FALSE(is_light(5ms, 10'000));
  EXPECT_TRUE(is_light(5ms, 500'000));
}

TEST(NewbornDonation, GivesHalfWhileEachGiftKeepsTheReceiverBusy) {
  NewbornDonation donation;
  EXPECT_EQ(donation.plan(10, 1s), 0);
  EXPECT_EQ(donation.plan(1000, 1s), donation_window);
  for (nanoseconds now = 1001ms; now < 1100ms; now += 1ms) EXPECT_EQ(donation.plan(1000, now), 500);
}

TEST(NewbornDonation, BacksOffWhileTheReceiverIsSoonIdleAgain) {
  NewbornDonation donation;
  int gifts = 0;
  for (nanoseconds now = 1s; now < 1100ms; now += 20us) gifts += donation.plan(1000, now) != 0 ? 1 : 0;
  EXPECT_GT(gifts, 2);
  EXPECT_LT(gifts, 12);
}

}  // namespace
}  // namespace tarry::policy
