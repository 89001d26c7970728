// Timers, and the agenda that keeps them.
#include "actor/agenda.hpp"
#include "support/migration.hpp"
#include "support/puppet.hpp"

#include <random>
#include <set>

namespace tarry::test {
namespace {

using namespace std::chrono_literals;
using scheduler::Worker;

class Timers : public SystemTest {
 protected:
  ~Timers() override { shut_down(); }

  Do tick() {
    return {[this, token = token_](Me) { ticks_.add(platform::now()); }};
  }

  /// Returns once every timer of `actor` that is due within `delay` has been handled.
  static void outwait(Ref<Puppet> actor, platform::Duration delay) {
    const auto passed = std::make_shared<Event>();
    actor.tell(Do{[=](Me self) { self.after(delay, Do{[passed](Me) { passed->set(); }}); }});
    EXPECT_TRUE(passed->wait());
  }

  Record<platform::Time> ticks_;
};

TEST_F(Timers, FireOnceInOrderAndNeverEarly) {
  const platform::Time start = platform::now();
  const auto actor = spawn({}, [&](Me self) {
    self.after(-1s, Do{say(story_, "first")});
    self.after(0s, Do{say(story_, "second")});
    self.after(std::chrono::hours::max(), Do{say(story_, "never")});
    self.after(5ms, tick());
  });
  outwait(actor, 15ms);
  EXPECT_EQ(story_.values(), (Lines{"first", "second"}));
  ASSERT_EQ(ticks_.values().size(), 1);
  EXPECT_GE(ticks_.values()[0] - start, 5ms);
  EXPECT_EQ(token_.use_count(), 1);
}

TEST_F(Timers, ThatAreDueTogetherAllFire) {
  spawn({}, [&](Me self) {
    for (int count = 0; count < 5000; ++count) self.after(1ms, tick());
  });
  for (int count = 0; count < 1000; ++count) spawn({}, [&](Me self) { self.after(1ms, tick()); });
  EXPECT_TRUE(ticks_.wait_for(6000));
}

TEST_F(Timers, RepeatUntilCancelledFromAnywhere) {
  const auto actor = spawn();
  const platform::Time start = platform::now();
  const Timer timer = inside(actor, [&](Me self) { return self.every(1ms, tick()); });
  ASSERT_TRUE(ticks_.wait_for(5));
  EXPECT_GE(ticks_.values()[4] - start, 5ms);
  timer.cancel();
  ASSERT_TRUE(actor.ask<Ping>().get());
  const auto before = ticks_.values();
  outwait(actor, 5ms);
  EXPECT_EQ(ticks_.values(), before);
  EXPECT_EQ(token_.use_count(), 1);
}

TEST_F(Timers, CanBeCancelledWhenAlreadyDueAndAStaleOneCancelsNoOther) {
  Timer timer;
  timer.cancel();
  const auto actor = spawn();
  const Script script{[&](Me self) -> Task<> {
    timer = self.after(0s, Do{say(story_, "cancelled")});
    co_await sleep_for(1ms);
    timer.cancel();
    self.after(0s, Do{say(story_, "next")});
    timer.cancel();
  }};
  ASSERT_TRUE(actor.ask<Script>(script).get());
  outwait(actor, 1ms);
  shut_down();
  timer.cancel();
  EXPECT_EQ(story_.values(), Lines{"next"});
}

TEST_F(Timers, NeedTheirActorsTurnAndAPositivePeriod) {
  const Me outside = inside(spawn(), [&](Me self) {
    EXPECT_THROW(self.every(0s, tick()), std::invalid_argument);
    return self;
  });
  EXPECT_THROW(outside.after(1s, tick()), std::logic_error);
  EXPECT_EQ(token_.use_count(), 1);
}

TEST_F(Timers, EndWithTheirActor) {
  const Action start = [&](Me self) { self.every(100us, tick()); };
  const auto actor = spawn({}, start, start);
  ASSERT_TRUE(ticks_.wait_for(2));
  stop_and_join(actor);
  EXPECT_EQ(token_.use_count(), 1);
  outwait(spawn(), 2ms);
  EXPECT_EQ(system_->dead_letters(), 0);
}

TEST_F(Timers, OfAnEarlierInstanceNeverReachTheNext) {
  int instance = 0;
  const Action start = [&](Me self) {
    if (++instance == 1) self.every(100us, tick());
  };
  const auto actor = system_->spawn_supervised<Puppet>(Supervision{}, start);
  std::size_t before = 0;
  actor.tell(Script{[&](Me self) -> Task<> {
    co_await sleep_for(1ms);  // So that a tick is waiting.
    before = ticks_.values().size();
    fail(self);
  }});
  outwait(actor, 2ms);
  EXPECT_EQ(instance, 2);
  EXPECT_EQ(ticks_.values().size(), before);
  EXPECT_EQ(token_.use_count(), 1);
}

TEST_F(Timers, ThatMissAHundredTicksMakeUpOne) {
  constexpr auto period = 1ms;
  platform::Time resumed;
  spawn({}, [&](Me self) {
    self.every(period, tick());
    std::this_thread::sleep_for(100 * period);
    resumed = platform::now();
  });
  ASSERT_TRUE(ticks_.wait_for(12));
  // The first is the one that was missed, and the second may fall due at once.
  EXPECT_GE(ticks_.values()[11] - resumed, 10 * period);
}

TEST_F(Timers, AndSleepsFollowAnActorThatMigrates) {
  constexpr int rounds = 200;
  int moves = 0;
  const auto migrant = spawn({}, [&](Me self) { self.every(200us, tick()); });
  const Script hop{[&](Me self) -> Task<> {
    for (int round = 0; round < rounds; ++round) {
      const Worker* const home = Worker::current();
      self.after(50us, Do{say(story_, "fired")});
      self.ref().tell(Ping{});  // So that it is ready, and moves while its alarm stays behind.
      Worker::current()->request(evict);
      co_await sleep_for(100us);
      moves += home != Worker::current() ? 1 : 0;
    }
  }};
  ASSERT_TRUE(migrant.ask<Script>(hop).get());
  EXPECT_GE(moves, 4);
  EXPECT_TRUE(story_.wait_for(rounds));
  EXPECT_TRUE(ticks_.wait_for(ticks_.values().size() + 3));
}

TEST_F(Timers, ThatAreSetAfterATakeoverFire) {
  const auto neighbour = spawn({.worker = 0});
  spawn({.worker = 0}, [&](Me self) {
    neighbour.tell(Do{[&](Me) { release_.set(); }});
    release_.wait();
    self.after(1ms, tick());
  });
  EXPECT_TRUE(ticks_.wait_for(1));
}

TEST_F(Timers, OutliveAWorkerThatRetires) {
  const Action wait = [&](Me self) { self.after(1200ms, tick()); };
  spawn({.worker = 1}, [&](Me self) { self.spawn<Puppet>(wait); });
  ASSERT_TRUE(ticks_.wait_for(1));
  EXPECT_GE(count_of(SchedulerAction::retirement, *system_), 1);
}

using detail::Agenda;
using detail::Ticket;

platform::Time at(std::uint64_t count) { return platform::Time{platform::Duration{count}}; }

/// An agenda, and a plain model of it.
class AgendaModel : public testing::TestWithParam<unsigned> {
 protected:
  void add() {
    const platform::Time time = at(random_() % 1000);
    const Ticket ticket = agenda_.add({.message = &message_, .period = time.time_since_epoch()}, time);
    living_.push_back({ticket, time});
    scheduled_.emplace(time, ticket.serial);
  }

  void remove() {
    std::swap(living_[random_() % living_.size()], living_.back());
    const auto [ticket, time] = living_.back();
    living_.pop_back();
    ASSERT_EQ(agenda_.find(ticket)->period, time.time_since_epoch());
    agenda_.remove(ticket);
    scheduled_.erase({time, ticket.serial});
    ASSERT_EQ(agenda_.find(ticket), nullptr);
    ASSERT_LE(agenda_.footprint(), 100 * living_.size() + 2000);
  }

  void take() {
    const platform::Time now = at(random_() % 1000);
    const platform::Time next = scheduled_.empty() ? platform::never : scheduled_.begin()->first;
    ASSERT_EQ(agenda_.next_due(), next);
    const std::optional<Agenda::Due> due = agenda_.take_due(now);
    ASSERT_EQ(due.has_value(), next <= now);
    if (!due) return;
    ASSERT_EQ(std::pair(due->time, due->ticket.serial), *scheduled_.begin());
    random_() % 2 == 0 ? agenda_.schedule(due->ticket, due->time) : void(scheduled_.erase(scheduled_.begin()));
  }

  std::minstd_rand random_{GetParam()};
  detail::Message message_{};
  Agenda agenda_;
  std::vector<Agenda::Due> living_;
  std::set<std::pair<platform::Time, std::uint64_t>> scheduled_;
};
INSTANTIATE_TEST_SUITE_P(Seeds, AgendaModel, testing::Range(1U, 5U));

TEST_P(AgendaModel, AgreesThroughBurstsAndItsMemoryFollowsWhatIsAlive) {
  for (const std::size_t size : {5000, 3, 300, 0, 2000, 100, 150, 20}) {
    while (living_.size() != size && !HasFailure()) {
      const bool grows = (living_.size() < size) == (random_() % 4 != 0);
      grows || living_.empty() ? add() : remove();
      if (random_() % 4 == 0) take();
    }
  }
  EXPECT_EQ(agenda_.take_timers().size(), living_.size());
  EXPECT_EQ(agenda_.next_due(), platform::never);
}

TEST(Agenda, IsSmallWhenOnlyTheLastOfABurstIsLeft) {
  Agenda agenda;
  detail::Wait wait;
  std::vector<Ticket> burst(100'000);
  for (Ticket& ticket : burst) ticket = agenda.add({}, at(1));
  const Ticket last = agenda.add({.wait = &wait}, at(2));
  for (const Ticket ticket : burst) agenda.remove(ticket);
  EXPECT_LT(agenda.footprint(), 1000);
  EXPECT_TRUE(agenda.take_timers().empty());
  EXPECT_TRUE(agenda.has_waits());
  EXPECT_EQ(agenda.take_due(at(2))->ticket.serial, last.serial);
  agenda.remove(last);
  EXPECT_FALSE(agenda.has_waits());
}

}  // namespace
}  // namespace tarry::test
