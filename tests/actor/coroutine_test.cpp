// Handlers that wait: asks, deferred replies, sleeps, when_all and when_any.
#include "support/puppet.hpp"

#include <numeric>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

namespace tarry::test {
namespace {

using namespace std::chrono_literals;

struct Echo {
  using Reply = int;
  int value;
};

/// Its handler does with the `Responder` whatever the asker says.
struct Defer {
  using Reply = Token;
  std::function<void(Responder<Token>)> use;
};

struct Clerk {
  int on(Echo echo) const { return echo.value; }
  void on(const Defer& request, Responder<Token> responder) const { request.use(std::move(responder)); }
};

struct Reentrant {
  static constexpr bool reentrant = true;
};

class Await : public WorkersTest {
 protected:
  ~Await() override { shut_down(); }

  void run(std::function<Task<>(Me)> body) { actor_.ask<Script>(std::move(body)).get().value(); }

  /// The reply comes when the test calls answer().
  PendingReply<Token> ask_and_keep() {
    return clerk_.ask<Defer>(
        [this](Responder<Token> responder) { kept_.add(std::make_shared<Responder<Token>>(std::move(responder))); });
  }

  void answer(std::size_t index) {
    ASSERT_TRUE(kept_.wait_for(index + 1));
    kept_.values()[index]->reply(token_);
  }

  Record<std::shared_ptr<Responder<Token>>> kept_;
  Ref<Puppet> actor_ = spawn({.name = "asker"});
  Ref<Clerk> clerk_ = system_->spawn<Clerk>(SpawnOptions{.worker = GetParam() - 1});
};
INSTANTIATE_TEST_SUITE_P(Workers, Await, testing::Values(1U, 2U), testing::PrintToStringParamName());

TEST_P(Await, YieldsEachReplyOrError) {
  run([&](Me) -> Task<> {
    for (int value = 0; value < 1000; ++value) {
      const Result<int> reply = co_await clerk_.ask<Echo>(value);
      EXPECT_EQ(reply.value(), value);
    }
    clerk_.stop();
    const Result<int> refused = co_await clerk_.ask<Echo>(0);
    EXPECT_EQ(error_of(refused), Errc::stopped);
  });
}

TEST_P(Await, ReturnsAValueToTheAsker) {
  struct Doubler {
    Task<Result<int>> on(Echo echo) const {
      const Result<int> reply = co_await clerk.ask<Echo>(echo.value);
      if (echo.value < 0) co_return Error{"negative"};
      co_return 2 * reply.value();
    }
    Ref<Clerk> clerk;
  };
  const auto doubler = system_->spawn<Doubler>(clerk_);
  doubler.tell(Echo{1});
  EXPECT_EQ(doubler.ask<Echo>(21).get().value(), 42);
  EXPECT_EQ(doubler.ask<Echo>(-1).get().error(), Error{"negative"});
}

TEST_P(Await, SleepsForAtLeastItsTime) {
  const auto start = std::chrono::steady_clock::now();
  run([](Me) -> Task<> {
    co_await sleep_for(-1s);
    co_await sleep_for(5ms);
  });
  EXPECT_GE(std::chrono::steady_clock::now() - start, 5ms);
}

TEST_P(Await, HoldsMailAndAStopBackInOrder) {
  std::vector<int> order;
  actor_.tell(Script{[&](Me) -> Task<> {
    static_cast<void>(co_await ask_and_keep());
    order.push_back(0);
  }});
  for (int index = 1; index < 2000; ++index) {
    if (index == 1000) answer(0);
    actor_.tell(Script{[&, index](Me) -> Task<> {
      if (index % 100 == 0) co_await sleep_for(0s);
      order.push_back(index);
    }});
  }
  stop_and_join(actor_);
  std::vector<int> expected(2000);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(order, expected);
  EXPECT_EQ(system_->dead_letters(), 0);
}

TEST_P(Await, AStopBySelfTakesEffectWhenTheHandlerEnds) {
  auto stopping = actor_.ask<Script>([&](Me self) -> Task<> {
    self.stop();
    const Result<Token> reply = co_await ask_and_keep();
    EXPECT_TRUE(reply);
  });
  auto behind = actor_.ask<Ping>();
  answer(0);
  EXPECT_TRUE(stopping.get());
  EXPECT_EQ(error_of(behind.get()), Errc::stopped);
  actor_.join();
}

TEST_P(Await, AReentrantActorInterleavesAndAStopDestroysItsHandlers) {
  struct Wait {
    using Reply = void;
    Token token;
  };
  struct Waiter : Reentrant {
    Task<> on(Wait wait) const {
      const Result<Token> reply = co_await ask();
      EXPECT_EQ(reply.value(), wait.token);
    }
    std::function<PendingReply<Token>()> ask;
  };
  const auto waiter = system_->spawn<Waiter>(Reentrant{}, [this] { return ask_and_keep(); });
  std::array waits{waiter.ask<Wait>(token_), waiter.ask<Wait>(token_), waiter.ask<Wait>(token_)};
  answer(1);
  EXPECT_TRUE(waits[1].get());
  stop_and_join(waiter);
  EXPECT_EQ(error_of(waits[0].get()), Errc::stopped);
  EXPECT_EQ(error_of(waits[2].get()), Errc::stopped);
  answer(2);
  EXPECT_EQ(token_.use_count(), 1);
  EXPECT_EQ(system_->dead_letters(), 1);
}

TEST_P(Await, AnExceptionReachesTheAskerOrElseStopsTheActor) {
  const Script thrower{[](Me self) -> Task<> {
    co_await sleep_for(0s);
    fail(self);
  }};
  EXPECT_EQ(actor_.ask<Script>(thrower).get().error(), Error{"broken"});
  EXPECT_TRUE(actor_.ask<Ping>().get());
  actor_.tell(thrower);
  actor_.join();
  EXPECT_EQ(log_.count({"/asker", "Script", "broken"}), 1);
}

TEST_P(Await, ALateReplyIsCountedFreedAndNotGivenToTheNextAsk) {
  auto done = actor_.ask<Script>([&](Me) -> Task<> {
    const Result<Token> first = co_await ask_and_keep().within(1ms);
    EXPECT_EQ(error_of(first), Errc::timed_out);
    const Result<Token> second = co_await ask_and_keep();
    EXPECT_EQ(second.value(), nullptr);
  });
  ASSERT_TRUE(kept_.wait_for(2));
  answer(0);
  kept_.values()[1]->reply(Token{});
  EXPECT_TRUE(done.get());
  EXPECT_EQ(system_->dead_letters(), 1);
  EXPECT_EQ(token_.use_count(), 1);
}

TEST_P(Await, EndsOnceThoughAReplyATimeOutAndADeathRace) {
  constexpr int rounds = 1500;
  const Defer request{[this](Responder<Token> responder) { responder.reply(token_); }};
  int ended = 0;
  run([&](Me self) -> Task<> {
    for (int round = 0; round < rounds; ++round) {
      const auto mortal = self.spawn<Clerk>(SpawnOptions{.worker = GetParam() - 1});
      if (round % 3 == 0) mortal.stop();
      auto pending = mortal.ask<Defer>(request).within(round % 50 * 2us);
      mortal.stop();
      const Result<Token> reply = co_await pending;
      const bool is_expected = round % 3 == 0 ? error_of(reply) == Errc::stopped : reply == token_;
      ended += is_expected || error_of(reply) == Errc::timed_out ? 1 : 0;
    }
  });
  shut_down();
  EXPECT_EQ(ended, rounds);
  EXPECT_EQ(token_.use_count(), 1);
}

TEST_P(Await, AReplyThatRacesItsAskersDeathIsFreed) {
  struct Go {
    using Reply = void;
  };
  struct Mortal : Reentrant {
    Task<> on(Go /*go*/) const { static_cast<void>(co_await clerk.ask<Defer>(*request)); }
    Ref<Clerk> clerk;
    const Defer* request;
  };
  const Defer request{[this](Responder<Token> responder) { responder.reply(token_); }};
  for (int round = 0; round < 1000; ++round) {
    const auto mortal = system_->spawn<Mortal>(Reentrant{}, clerk_, &request);
    auto pending = mortal.ask<Go>();
    compute_for(round % 50 * 1us);
    mortal.stop();
    EXPECT_EQ(error_of(pending.get()).value_or(Errc::stopped), Errc::stopped);
  }
  shut_down();
  EXPECT_EQ(token_.use_count(), 1);
}

TEST_P(Await, AnAnsweredAskWithALongTimeOutDoesNotDelayTheShutdown) {
  run([&](Me) -> Task<> { static_cast<void>(co_await clerk_.ask<Echo>(1).within(1h)); });
  EXPECT_TRUE(system_->shutdown(30s).drained);
}

TEST_P(Await, ACycleIsNamedAndItsAskFails) {
  const std::array ring{spawn({.name = "a"}), spawn({.name = "b"}), spawn({.name = "c"})};
  std::function<Task<>(std::size_t)> pass_on = [&](std::size_t next) -> Task<> {
    const Script script{[&, next](Me) { return pass_on(next + 1); }};
    if (next > ring.size()) co_return;
    // The ask that closes the cycle is the one to give up.
    const Result<void> reply = co_await ring.at(next % 3).ask<Script>(script).within(next == 3 ? 400ms : 30s);
    reply.value();
  };
  EXPECT_EQ(ring[0].ask<Script>([&](Me) { return pass_on(1); }).get().error().message, "no reply came in time");
  shut_down();
  EXPECT_GE(log_.count({"deadlock", "/a", "/b", "/c"}), 1);
}

TEST_P(Await, AResponderAnswersOnceFromAnyThread) {
  auto pending = ask_and_keep();
  answer(0);
  kept_.values()[0]->reply(Error{"again"});
  EXPECT_EQ(pending.get().value(), token_);
  EXPECT_EQ(system_->dead_letters(), 0);
}

TEST_P(Await, AResponderMayBeForwarded) {
  const Address<Defer> other = system_->spawn<Clerk>();
  const Defer last{[this](Responder<Token> responder) { responder.reply(token_); }};
  const Defer second{[&](Responder<Token> responder) { clerk_.forward<Defer>(std::move(responder), last); }};
  const Defer first{[&](Responder<Token> responder) { other.forward<Defer>(std::move(responder), second); }};
  EXPECT_EQ(clerk_.ask<Defer>(first).get().value(), token_);
}

TEST_P(Await, AResponderThatIsDroppedFailsItsAsk) {
  EXPECT_EQ(error_of(clerk_.ask<Defer>([](Responder<Token>) {}).get()), Errc::no_reply);
  EXPECT_EQ(clerk_.ask<Defer>([](Responder<Token>) { throw std::runtime_error{"torn"}; }).get().error(), Error{"torn"});
  clerk_.tell(Defer{[](Responder<Token> responder) { EXPECT_FALSE(responder); }});
  auto pending = ask_and_keep();
  ASSERT_TRUE(kept_.wait_for(1));
  *kept_.values()[0] = {};
  EXPECT_EQ(error_of(pending.get()), Errc::no_reply);
}

Task<int> at_once(int value) { co_return value; }

Task<int> throw_later() {
  co_await sleep_for(0s);
  throw std::runtime_error{"broken"};
}

Task<int> hold(Token token) {
  co_await sleep_for(1h);
  co_return *token;
}

TEST_P(Await, WhenAllGivesEveryOutcomeInOrder) {
  run([&](Me) -> Task<> {
    const auto mixed = co_await when_all(sleep_for(1ms), clerk_.ask<Echo>(1), at_once(2), ask_and_keep().within(0s));
    EXPECT_EQ(std::get<1>(mixed).value(), 1);
    EXPECT_EQ(std::get<2>(mixed), 2);
    EXPECT_EQ(error_of(std::get<3>(mixed)), Errc::timed_out);

    for (const int count : {0, 1, 5000}) {
      std::vector<PendingReply<int>> asks;
      std::vector<Result<int>> expected;
      for (int value = 0; value < count; ++value) {
        asks.push_back(clerk_.ask<Echo>(value));
        expected.emplace_back(value);
      }
      const auto replies = co_await when_all(std::move(asks));
      EXPECT_TRUE(replies == expected);
    }
  });
}

TEST_P(Await, WhenAnyGivesTheFirstAndCancelsTheRest) {
  run([&](Me) -> Task<> {
    const auto answered = co_await when_any(hold(token_), clerk_.ask<Echo>(7), sleep_for(1h));
    EXPECT_EQ(std::get<1>(answered).value(), 7);

    // The inner one ends before it has started all its branches, and the outer one still starts its own.
    const auto nested = co_await when_all(when_any(hold(token_), at_once(1), hold(token_)), at_once(2));
    EXPECT_EQ(std::get<0>(nested).index(), 1);
    EXPECT_EQ(std::get<1>(nested), 2);

    std::vector<Sleep> sleeps;
    for (const auto delay : {3'600'000ms, 1ms, 60'000ms}) sleeps.push_back(sleep_for(delay));
    const auto winner = co_await when_any(std::move(sleeps));
    EXPECT_EQ(winner.index, 1);
    EXPECT_EQ(token_.use_count(), 1);
  });
  EXPECT_THROW(run([](Me) -> Task<> { co_await when_any(std::vector<Sleep>()); }), BadResult);
  EXPECT_TRUE(system_->shutdown(30s).drained);
}

TEST_P(Await, AnExceptionInABranchCancelsTheRest) {
  const Script script{[&](Me) -> Task<> { co_await when_all(hold(token_), throw_later(), hold(token_)); }};
  EXPECT_EQ(actor_.ask<Script>(script).get().error(), Error{"broken"});
  EXPECT_EQ(token_.use_count(), 1);
}

enum class Nesting { plain, forked };

// Each level adds one to the count that the level above lends it, as it ends or is destroyed.
Task<> descend(Nesting nesting, int depth, std::chrono::hours pause, int& above) {
  struct Tally {
    ~Tally() { above = below + 1; }
    int& above;
    int below = 0;
  } tally{above};
  if (depth == 1) {
    co_await sleep_for(pause);
  } else if (nesting == Nesting::plain) {
    co_await descend(nesting, depth - 1, pause, tally.below);
  } else {
    co_await when_all(descend(nesting, depth - 1, pause, tally.below));
  }
}

class Tasks : public SystemTest {
 protected:
  void run(std::function<Task<>(Me)> body) { spawn().ask<Script>(std::move(body)).get().value(); }
};

TEST_F(Tasks, NestWithoutStackAndAreCancelledInnermostFirst) {
  constexpr int depth = 100'000;
  for (const Nesting nesting : {Nesting::plain, Nesting::forked}) {
    int finished = 0;
    int cancelled = 0;
    run([&](Me) -> Task<> {
      co_await descend(nesting, depth, 0h, finished);
      co_await when_any(descend(nesting, depth, 1h, cancelled), at_once(0));
    });
    EXPECT_EQ(finished, depth);
    EXPECT_EQ(cancelled, depth);
  }
}

using CompilerFaults = Tasks;

TEST_F(CompilerFaults, AMillionAwaitsThatFinishAtOnceUseNoStack) {
  int sum = 0;
  run([&](Me) -> Task<> {
    for (int count = 0; count < 1'000'000; ++count) sum += co_await at_once(1);
  });
  EXPECT_EQ(sum, 1'000'000);
}

TEST_F(CompilerFaults, AMessageThatAskBuildsOrThatIsBoundFirstIsDestroyedOnce) {
  const auto other = spawn();
  run([&](Me) -> Task<> {
    const Result<void> built = co_await other.ask<Ping>(Token{token_});
    auto pending = other.ask<Ping>(Ping{token_}).within(1h);
    const Result<void> bound = co_await pending;
    EXPECT_TRUE(built && bound);
  });
  shut_down();
  EXPECT_EQ(token_.use_count(), 1);
}

Task<int> test_without_locals() {
  if (co_await at_once(1)) co_return 1;
  co_return 0;
}

TEST_F(CompilerFaults, AConditionInACoroutineWithoutLocalsWorksOrIsExplained) {
  const Script script{[](Me) -> Task<> {
#ifdef __SANITIZE_ADDRESS__
    const __lsan::ScopedDisabler unchecked;  // A miscompiled frame cannot be destroyed.
#endif
    const int value = co_await test_without_locals();
    EXPECT_EQ(value, 1);
  }};
  if (const Result<void> result = spawn().ask<Script>(script).get(); !result) {
    EXPECT_TRUE(detail::has_coroutine_faults);
    EXPECT_NE(result.error().message.find("bind the result"), std::string::npos);
  }
}

TEST_F(Tasks, AreAwaitedOnlyOnce) {
  const Script script{[](Me) -> Task<> {
    Task<int> task = at_once(1);
    for (int time = 0; time < 2; ++time) co_await task;
  }};
  EXPECT_NE(spawn().ask<Script>(script).get().error().message.find("used already"), std::string::npos);
}

}  // namespace
}  // namespace tarry::test
