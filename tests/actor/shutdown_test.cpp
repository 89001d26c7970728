// A shutdown with a deadline, and its report.
#include "support/puppet.hpp"

#include <gmock/gmock.h>

namespace tarry::test {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Deadline = WorkersTest;
INSTANTIATE_TEST_SUITE_P(Workers, Deadline, testing::Values(1U, 2U), testing::PrintToStringParamName());

TEST_P(Deadline, ThatIsFarLetsJobsAndSleepsFinishAndCancelsTimers) {
  int done = 0;
  const auto actor = spawn({}, [&](Me self) {
    self.after(1h, Ping{token_});
    self.every(1ms, Ping{token_});
  });
  actor.tell(Script{[](Me) -> Task<> { co_await sleep_for(5ms); }});
  for (int job = 0; job < 1000; ++job) actor.tell(Do{[&](Me) { ++done; }});
  const ShutdownReport report = system_->shutdown(1h);
  EXPECT_TRUE(report.drained);
  EXPECT_EQ(done, 1000);
  EXPECT_EQ(report.dead_letters, 0);
  EXPECT_EQ(report.cancelled_timers, 2);
  EXPECT_THAT(report.interrupted, IsEmpty());
  EXPECT_THAT(report.running, IsEmpty());
  EXPECT_EQ(token_.use_count(), 1);
}

TEST_P(Deadline, ThatIsNearCountsTheJobsThatItDiscards) {
  std::uint64_t done = 0;
  const auto actor = spawn({.name = "slow"});
  const Do job{[&](Me) {
    std::this_thread::sleep_for(5ms);
    ++done;
  }};
  for (int count = 0; count < 1000; ++count) actor.tell(job);
  EXPECT_FALSE(system_->shutdown(10ms).drained);
  actor.join();
  EXPECT_LT(done, 1000);
  EXPECT_EQ(done + system_->dead_letters(), 1000);
  EXPECT_THAT(system_->shutdown(1h).interrupted, ElementsAre(HasSubstr("/slow")));
}

TEST_P(Deadline, EndsAReferenceCycleADelayedMessageAndAnUnansweredAsk) {
  const auto asker = spawn({.name = "asker"});
  const auto silent = spawn({.name = "silent", .worker = GetParam() - 1}, {}, [asker](Me) { asker.tell(Ping{}); });
  ASSERT_TRUE(silent.ask<Do>([&](Me self) { self.after(1h, Ping{token_}); }).get());
  auto sleeping = suspend(silent, token_);
  auto asking = asker.ask<Script>([&, silent](Me) -> Task<> {
    auto unanswered = silent.ask<Ping>(token_).within(1h);
    release_.set();
    static_cast<void>(co_await unanswered);
  });
  ASSERT_TRUE(release_.wait());
  EXPECT_FALSE(system_->shutdown(5ms).drained);
  EXPECT_EQ(error_of(sleeping.get()), Errc::stopped);
  EXPECT_EQ(error_of(asking.get()), Errc::stopped);
  const ShutdownReport report = system_->shutdown(1h);
  EXPECT_THAT(report.interrupted, testing::UnorderedElementsAre(HasSubstr("/asker"), HasSubstr("/silent")));
  EXPECT_EQ(report.cancelled_timers, 1);
  EXPECT_EQ(token_.use_count(), 1);
}

TEST_P(Deadline, ReachesASuspendedChildWhoseParentIsAlreadyStopping) {
  const auto parent = spawn({.name = "parent"});
  auto sleeping = suspend(inside(parent, [](Me self) { return self.spawn<Puppet>(SpawnOptions{"child"}); }), token_);
  parent.stop();
  ASSERT_FALSE(parent.ask<Ping>().get());
  EXPECT_FALSE(system_->shutdown(5ms).drained);
  ASSERT_EQ(error_of(sleeping.get()), Errc::stopped);
  EXPECT_THAT(system_->shutdown(1h).interrupted, ElementsAre(HasSubstr("/parent/child")));
}

TEST_P(Deadline, NamesAHandlerThatIsStillRunningAndNeverKillsIt) {
  const auto stuck = spawn({.name = "stuck"}, {}, say(story_, "destroyed"));
  block(stuck, release_);
  const ShutdownReport report = system_->shutdown(1ms);
  EXPECT_FALSE(report.drained);
  EXPECT_THAT(report.running, ElementsAre(AllOf(HasSubstr("/stuck"), HasSubstr("Do"))));
  EXPECT_THAT(story_.values(), IsEmpty());
  release_.set();
  shut_down();
  EXPECT_EQ(story_.values(), Lines{"destroyed"});
}

TEST_P(Deadline, EndsASelfSenderAndAPauseWithMailAndNothingRunsAfterIt) {
  Action again = [&](Me self) { self.ref().tell(Do{again}); };
  spawn({}, again);
  const auto pausing = system_->spawn_supervised<Puppet>({.backoff = {.min = 1h, .max = 1h}});
  pausing.tell(Do{fail});
  auto waiting = pausing.ask<Ping>();
  EXPECT_FALSE(system_->shutdown(5ms).drained);
  EXPECT_EQ(error_of(waiting.get()), Errc::stopped);
  ASSERT_TRUE(system_->shutdown(30s).drained);
  spawn({}, say(story_, "born")).join();
  EXPECT_THAT(story_.values(), IsEmpty());
}

TEST_P(Deadline, CannotBeAwaitedInAHandler) {
  EXPECT_TRUE(spawn().ask<Do>([&](Me) { EXPECT_THROW(system_->shutdown(1s), std::logic_error); }).get());
}

}  // namespace
}  // namespace tarry::test
