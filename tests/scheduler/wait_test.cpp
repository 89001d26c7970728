#include "scheduler/wait.hpp"

#include "scheduler/actor_models.hpp"

#include <gtest/gtest.h>

namespace tarry::scheduler {
namespace {

using namespace std::chrono_literals;
using platform::Duration;

std::shared_ptr<Idling> make_idling(const IdlingSettings& settings = {}, unsigned cpus = 2) {
  return std::make_shared<Idling>(settings, platform::CpuLimit{.cpus = cpus, .quota = std::nullopt});
}

// The delay after 50 sleeps that began at a made-up time, each ended by a waker `gap` later.
double delay_after_sleeps(Duration gap, Duration allowance, bool same_core) {
  Wait wait{make_idling(), WaitKind::worker};
  policy::IdleModel model;
  WakeStamp stamp;
  for (int sleep = 0; sleep < 50; ++sleep) {
    const platform::Time start = platform::now() - 1s;
    wait.miss(wait.begin(model, start, allowance), stamp, [&] {
      stamp.time.set(start + gap);
      if (!same_core) stamp.core.set(WakeStamp::no_core);
    });
  }
  return model.delay();
}

TEST(Wait, LearnsFromTheWakersStampWithoutSpinning) {
  EXPECT_GT(delay_after_sleeps(3us, 0us, false), 0);
  EXPECT_EQ(delay_after_sleeps(5ms, 0us, false), 0);
}

TEST(Wait, AllowsForAPeersWakeUp) { EXPECT_GT(delay_after_sleeps(5ms, 5ms, false), 0); }

TEST(Wait, DoesNotLearnToSpinForAWakerOnItsOwnCore) { EXPECT_EQ(delay_after_sleeps(3us, 0us, true), 0); }

TEST(Wait, AWakerIsAllowedItsSleepersCostOnce) {
  Wait wait{make_idling(), WaitKind::reply};
  policy::IdleModel model;
  WakeStamp stamp;
  stamp.cost.set(1h);
  stamp.stamp();
  EXPECT_GT(wait.begin(model).allowance, 59min);
  EXPECT_EQ(wait.begin(model).allowance, 0ns);
}

TEST(Wait, ItsCostFollowsTheMedianAndShrugsOffOutliers) {
  Wait wait{make_idling(), WaitKind::worker};
  for (int sample = 0; sample < 200; ++sample) wait.measure_cost(sample % 5 == 0 ? Duration{1s} : 4us);
  EXPECT_EQ(wait.cost(), 4us);
}

Duration fixed_window(IdlingSettings settings, unsigned cpus, WaitKind kind) {
  settings.delay = 5us;
  policy::IdleModel model;
  return Wait{make_idling(settings, cpus), kind}.begin(model).window;
}

TEST(Wait, SpinsOnlyIfItsModeItsKindAndTheCoresAllow) {
  EXPECT_EQ(fixed_window({.mode = IdlingMode::fixed}, 2, WaitKind::worker), 5us);
  EXPECT_EQ(fixed_window({.mode = IdlingMode::fixed}, 1, WaitKind::worker), 0us);
  EXPECT_EQ(fixed_window({.mode = IdlingMode::off}, 2, WaitKind::worker), 0us);
  EXPECT_EQ(fixed_window({.mode = IdlingMode::fixed, .worker = false}, 2, WaitKind::worker), 0us);
  EXPECT_EQ(fixed_window({.mode = IdlingMode::fixed, .worker = false}, 2, WaitKind::reply), 5us);
}

TEST(Wait, TheReportKeepsTheCountsOfAThreadThatHasGone) {
  const auto idling = make_idling({.mode = IdlingMode::fixed, .delay = 5us});
  policy::IdleModel model;
  {
    Wait wait{idling, WaitKind::reply};
    Attempt lucky = wait.begin(model);
    ASSERT_TRUE(Wait::spin(lucky, {}, [] { return true; }));
    wait.hit(lucky);
    Attempt unlucky = wait.begin(model);
    ASSERT_FALSE(Wait::spin(unlucky, {}, [] { return false; }));
    wait.miss(unlucky);
    EXPECT_EQ(idling->report().reply.delay, 5us);
  }
  const auto [mailbox, worker, reply] = idling->report();
  EXPECT_EQ(reply.hit_rate(), 0.5);
  EXPECT_EQ(reply.switches_saved, 1);
  EXPECT_EQ(reply.switches, 1);
  EXPECT_GE(reply.spun, 5us);
  EXPECT_EQ(mailbox.spins + worker.spins, 0);
}

TEST(ActorModels, AnActorStartsFromItsTypeAndThenLearnsAlone) {
  constexpr policy::IdleRules rules{policy::Sampling::greedy, 0.002, 4, 32};
  const detail::ActorType chatty{};
  const detail::ActorType other{};
  ActorModels models;
  const auto find = [&](detail::Generation actor, const detail::ActorType& type) -> policy::IdleModel& {
    return models.find(actor * detail::generation_step, &type, rules.sample_size);
  };
  for (unsigned actor = 1; actor <= 4; ++actor) find(actor, chatty).learn(rules, {1, true}, 0.1);
  EXPECT_EQ(find(5, other).delay(), 0);
  for (int wait = 0; wait < 10; ++wait) EXPECT_GT(find(6, chatty).delay(), 0);

  for (int wait = 0; wait < 4; ++wait) find(6, chatty).learn(rules, {1, true}, policy::unseen);
  EXPECT_EQ(find(6, chatty).delay(), 0);
  EXPECT_GT(find(7, chatty).delay(), 0);
}

}  // namespace
}  // namespace tarry::scheduler
