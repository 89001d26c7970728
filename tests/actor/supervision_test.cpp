// What follows a failure or an end: restarts, escalation, watchers. And the stash, which survives a restart.
#include "support/puppet.hpp"

namespace tarry::test {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

class Supervised : public WorkersTest {
 protected:
  ~Supervised() override { shut_down(); }

  Ref<Puppet> supervise(const Supervision& supervision, const Action& on_start = {}) {
    const Action start = [this, on_start, token = token_](Me self) {
      story_.add("born");
      if (on_start) on_start(self);
    };
    return system_->spawn_supervised<Puppet>(supervision, start, say(story_, "died"));
  }

  [[nodiscard]] std::ptrdiff_t births() const { return std::ranges::count(story_.values(), "born"); }

  static bool lives(Ref<Puppet> actor) { return actor.ask<Ping>().get().has_value(); }
};
INSTANTIATE_TEST_SUITE_P(Workers, Supervised, testing::Values(1U, 2U), testing::PrintToStringParamName());

TEST_P(Supervised, RestartsChildrenFirstAndKeepsItsReferenceAndMail) {
  const auto actor = supervise({}, [&](Me self) {
    self.spawn<Puppet>(SpawnOptions{.name = "child", .worker = GetParam() - 1}, Action{}, say(story_, "child died"));
  });
  for (const Action& action : {say(story_, "1"), Action{fail}, say(story_, "2"), say(story_, "3")})
    actor.tell(Do{action});
  stop_and_join(actor);
  EXPECT_EQ(story_.values(), (Lines{"born", "1", "child died", "died", "born", "2", "3", "child died", "died"}));
  EXPECT_EQ(log_.count({"broken", "it restarts"}), 1);
  EXPECT_EQ(system_->dead_letters(), 0);
  EXPECT_EQ(token_.use_count(), 1);
}

TEST_P(Supervised, DoesNotRestartForAnExceptionThatAnAskerReceives) {
  const auto actor = supervise({});
  EXPECT_EQ(actor.ask<Do>(fail).get().error(), Error{"broken"});
  EXPECT_TRUE(lives(actor));
  EXPECT_EQ(births(), 1);
}

TEST_P(Supervised, FollowsTheFirstRuleThatMatches) {
  const auto actor = supervise(
      {.rules = {on_exception<std::range_error>(Directive::resume), on_exception<std::exception>(Directive::restart)},
       .otherwise = Directive::stop});
  actor.tell(Do{[](Me) { throw std::range_error{"far"}; }});
  actor.tell(Do{say(story_, "resumed")});
  actor.tell(Do{fail});
  actor.tell(Do{[](Me) { throw 42; }});
  actor.join();
  EXPECT_EQ(story_.values(), (Lines{"born", "resumed", "died", "born", "died"}));
  EXPECT_EQ(log_.count({"threw"}), 3);
}

TEST_P(Supervised, StopsAtItsLimitAndTheRestOfItsMailIsCounted) {
  for (const unsigned limit : {0U, 3U}) {
    const auto before = system_->dead_letters();
    const auto actor = supervise({.max_restarts = limit, .window = 1h});
    for (int failure = 0; failure < 10; ++failure) actor.tell(Do{fail});
    actor.join();
    EXPECT_EQ(system_->dead_letters() - before, 9 - limit);
  }
  EXPECT_EQ(births(), 1 + 4);
  EXPECT_EQ(log_.count({"too often"}), 2);
}

TEST_P(Supervised, ForgetsFailuresOutsideTheWindow) {
  const auto actor = supervise({.max_restarts = 1, .window = 1ms, .backoff = {.min = 2ms}});
  for (int failure = 0; failure < 4; ++failure) actor.tell(Do{fail});
  EXPECT_TRUE(lives(actor));
  EXPECT_EQ(births(), 5);
}

TEST_P(Supervised, MayRestartWithoutEndAndWithoutStack) {
  constexpr int failures = 20'000;
  const auto actor = supervise({.max_restarts = failures});
  for (int failure = 0; failure < failures; ++failure) actor.tell(Do{fail});
  EXPECT_TRUE(lives(actor));
  EXPECT_EQ(births(), failures + 1);
}

TEST_P(Supervised, BacksOffForLongerEachTimeWhileItsMailWaits) {
  const auto start = Clock::now();
  const auto actor = supervise({.backoff = {.min = 2ms}});
  for (int failure = 0; failure < 4; ++failure) actor.tell(Do{fail});
  auto waiting = actor.ask<Ping>();
  shut_down();
  EXPECT_TRUE(waiting.get());
  EXPECT_GE(Clock::now() - start, 2ms + 4ms + 8ms + 16ms);
}

TEST_P(Supervised, DoesNotSitOutAPauseToBeStoppedOrShutDown) {
  const Supervision patient{.backoff = {.min = 1h, .max = 1h}};
  const std::array actors{supervise(patient), supervise(patient)};
  for (const auto& actor : actors) actor.tell(Do{fail});
  ASSERT_TRUE(story_.wait_for(4));
  actors[0].stop();
  EXPECT_TRUE(system_->shutdown(30s).drained);
  EXPECT_EQ(story_.values().size(), 4);
}

TEST_P(Supervised, StopsIfAConstructorThrows) {
  const auto actor = supervise({}, [&](Me self) {
    if (births() == 2) fail(self);
  });
  actor.tell(Do{fail});
  EXPECT_EQ(error_of(actor.ask<Ping>().get()), Errc::stopped);
  actor.join();
  EXPECT_EQ(story_.values(), (Lines{"born", "died", "born"}));
  EXPECT_EQ(token_.use_count(), 1);
}

TEST_P(Supervised, EscalatesToAParentWhoseSuspendedHandlerIsDestroyed) {
  const auto parent = supervise({});
  const auto child =
      inside(parent, [](Me self) { return self.spawn_supervised<Puppet>({.otherwise = Directive::escalate}); });
  auto suspended = suspend(parent, make_token());
  child.tell(Do{fail});
  EXPECT_EQ(error_of(suspended.get()), Errc::stopped);
  EXPECT_TRUE(lives(parent));
  EXPECT_FALSE(lives(child));
  EXPECT_EQ(births(), 2);
  EXPECT_EQ(log_.count({"a child", "it restarts", "broken"}), 1);
}

TEST_P(Supervised, EscalatesAsFarAsTheTop) {
  const Supervision upward{.otherwise = Directive::escalate};
  const auto top = supervise(upward);
  auto bottom = top;
  for (int level = 0; level < 5; ++level) {
    bottom = inside(bottom, [&](Me self) { return self.spawn_supervised<Puppet>(upward); });
  }
  bottom.tell(Do{fail});
  top.join();
  EXPECT_EQ(log_.count({"fails its parent"}), 6);
}

TEST_P(Supervised, AllForOneRestartsAndStopsTheSiblingsThatShareIt) {
  const Supervision together{.strategy = Strategy::all_for_one, .max_restarts = 1, .window = 1h};
  const auto make = [&](const auto& parent) {
    const Action born = say(story_, "born");
    return std::array{parent.template spawn_supervised<Puppet>(together, born),
                      parent.template spawn_supervised<Puppet>(together, born),
                      parent.template spawn_supervised<Puppet>(Supervision{}, born)};
  };
  std::size_t born = 6;
  for (const auto& [culprit, sibling, loner] : {make(*system_), inside(spawn(), make)}) {
    culprit.tell(Do{fail});
    EXPECT_TRUE(story_.wait_for(born += 2));
    culprit.tell(Do{fail});
    culprit.join();
    sibling.join();
    EXPECT_TRUE(lives(loner));
  }
  EXPECT_EQ(births(), 10);
}

TEST_P(Supervised, NamesAChildThatHoldsItsRestartUpByAskingIt) {
  const auto parent = supervise({});
  const Script ask_parent{[parent](Me) -> Task<> { static_cast<void>(co_await parent.ask<Ping>().within(400ms)); }};
  parent.tell(Do{[&](Me self) {
    self.spawn<Puppet>(SpawnOptions{.name = "child"}).tell(ask_parent);
    fail(self);
  }});
  ASSERT_TRUE(story_.wait_for(3));
  EXPECT_EQ(log_.count({"deadlock", "/child"}), 1);
}

class Mourner;

struct Order {
  using Reply = void;
  std::function<void(Self<Mourner>)> action;
};

class Mourner {
 public:
  Mourner(Self<Mourner> self, Record<Terminated>* heard) : self_{self}, heard_{heard} {}

  void on(const Order& order) const { order.action(self_); }
  void on(Terminated news) const { heard_->add(std::move(news)); }

 private:
  Self<Mourner> self_;
  Record<Terminated>* heard_;
};

class Watch : public Supervised {
 protected:
  ~Watch() override { shut_down(); }

  void order(const std::function<void(Self<Mourner>)>& action) { watcher_.ask<Order>(action).get().value(); }

  void watch(AnyRef actor) {
    order([&](Self<Mourner> self) { self.watch(actor); });
  }

  Record<Terminated> heard_;
  Ref<Mourner> watcher_ = system_->spawn_supervised<Mourner>({}, SpawnOptions{.worker = GetParam() - 1}, &heard_);
};
INSTANTIATE_TEST_SUITE_P(Workers, Watch, testing::Values(1U, 2U), testing::PrintToStringParamName());

TEST_P(Watch, TellsOnceWhoEndedAndWhy) {
  const std::array actors{spawn(), spawn(), spawn(), Ref<Puppet>{}};
  stop_and_join(actors[2]);
  for (const int index : {0, 0, 1}) watch(actors.at(index));
  stop_and_join(actors[0]);
  actors[1].tell(Do{fail});
  actors[1].join();
  for (const int index : {2, 3}) watch(actors.at(index));
  shut_down();
  const auto heard = heard_.values();
  const std::array reasons{StopReason::stopped, StopReason::failed, StopReason::unknown, StopReason::unknown};
  ASSERT_EQ(heard.size(), 4);
  for (std::size_t index = 0; index < heard.size(); ++index) {
    EXPECT_EQ(heard[index].actor, actors.at(index));
    EXPECT_EQ(heard[index].reason, reasons.at(index));
  }
  EXPECT_EQ(heard[1].error, "broken");
}

TEST_P(Watch, ThatRacesTheEndIsAnsweredOnceAndTheNameIsFree) {
  constexpr std::size_t rounds = 1000;
  for (std::size_t round = 1; round <= rounds; ++round) {
    const auto actor = spawn({.name = "a"});
    watcher_.tell(Order{[actor](Self<Mourner> self) { self.watch(actor); }});
    actor.stop();
    ASSERT_TRUE(heard_.wait_for(round));
  }
  shut_down();
  EXPECT_EQ(heard_.values().size(), rounds);
}

TEST_P(Watch, IsSilentAfterAnUnwatchOrARestartOfEitherSide) {
  const std::array actors{spawn(), spawn(), supervise({})};
  stop_and_join(actors[0]);
  order([&](Self<Mourner> self) {
    self.watch(actors[0]);
    self.unwatch(actors[0]);
    self.watch(actors[1]);
  });
  watcher_.tell(Order{[](Self<Mourner>) { throw 42; }});
  watch(actors[2]);
  stop_and_join(actors[1]);
  actors[2].tell(Do{fail});
  EXPECT_TRUE(lives(actors[2]));
  stop_and_join(watcher_);
  EXPECT_TRUE(heard_.values().empty());
  EXPECT_EQ(system_->dead_letters(), 0);
}

class Stash : public Supervised {
 protected:
  ~Stash() override { shut_down(); }

  /// Stashes itself the first time, and says its line the second.
  Do shy(const char* line) {
    return {[this, line](Me self) { self.stash(Do{say(story_, line)}); }};
  }

  Ref<Puppet> actor_ = supervise({});
};
INSTANTIATE_TEST_SUITE_P(Workers, Stash, testing::Values(1U, 2U), testing::PrintToStringParamName());

TEST_P(Stash, ComesBackInOrderAheadOfOtherMailAndAnAskKeepsItsReply) {
  actor_.tell(shy("1"));
  auto asked = actor_.ask<Do>([](Me self) { self.stash(Do{fail}); });
  actor_.tell(Script{[&](Me self) -> Task<> {
    self.ref().tell(Do{say(story_, "3")});
    co_await sleep_for(1ms);
    self.stash(Do{say(story_, "2")});
    self.unstash_all();
  }});
  EXPECT_EQ(asked.get().error(), Error{"broken"});
  ASSERT_TRUE(story_.wait_for(4));
  EXPECT_EQ(story_.values(), (Lines{"born", "1", "2", "3"}));
}

TEST_P(Stash, GoesToTheNextInstanceAndBecomesDeadLettersAtTheEnd) {
  actor_.tell(shy("1"));
  actor_.tell(Do{fail});
  actor_.tell(Do{say(story_, "2")});
  auto asked = actor_.ask<Do>(shy("never"));
  stop_and_join(actor_);
  EXPECT_EQ(error_of(asked.get()), Errc::stopped);
  EXPECT_EQ(story_.values(), (Lines{"born", "died", "born", "1", "2", "died"}));
  EXPECT_EQ(system_->dead_letters(), 1);
}

}  // namespace
}  // namespace tarry::test
