// Every ask ends, once.
#include "support/puppet.hpp"

namespace tarry::test {
namespace {

using namespace std::chrono_literals;

struct Compute {
  using Reply = Token;
  std::function<Result<Token>()> function;
};

struct Computer {
  Result<Token> on(const Compute& request) { return request.function(); }
};

class Ask : public SystemTest {
 protected:
  PendingReply<Token> ask(std::function<Result<Token>()> function) {
    return computer_.ask<Compute>(std::move(function));
  }

  PendingReply<Token> ask_for_token() {
    return ask([this] { return token_; });
  }

  PendingReply<Token> ask_for_token_on_release() {
    return ask([this] {
      release_.wait();
      return token_;
    });
  }

  Ref<Computer> computer_ = system_->spawn<Computer>();
};

TEST_F(Ask, YieldsTheReply) { EXPECT_EQ(ask_for_token().get().value(), token_); }

TEST_F(Ask, YieldsTheHandlersOwnError) {
  const auto result = ask([] { return Error{"no such key"}; }).get();
  ASSERT_FALSE(result);
  EXPECT_EQ(result.error(), (Error{"no such key", Errc::handler_failed}));
  try {
    static_cast<void>(result.value());
    FAIL() << "value() did not throw";
  } catch (const BadResult& failure) {
    EXPECT_STREQ(failure.what(), "no such key");
    EXPECT_EQ(failure.code(), Errc::handler_failed);
  }
}

TEST_F(Ask, GetsTheHandlersExceptionAndTheActorLivesOn) {
  const auto result = ask([]() -> Token { throw std::runtime_error{"overdrawn"}; }).get();
  ASSERT_FALSE(result);
  EXPECT_EQ(result.error(), (Error{"overdrawn", Errc::handler_failed}));
  EXPECT_EQ(error_of(ask([]() -> Token { throw 42; }).get()), Errc::handler_failed);
  EXPECT_TRUE(ask_for_token().get());
  EXPECT_EQ(log_.troubles(), std::vector<std::string>{});
}

TEST_F(Ask, ThatWasGivenUpLeavesItsExceptionToTheLogAndTheActorStops) {
  static_cast<void>(ask([this]() -> Token {
    release_.wait();
    throw std::runtime_error{"overdrawn"};
  }));
  release_.set();
  computer_.join();
  EXPECT_EQ(log_.count({"Computer", "Compute", "overdrawn"}), 1);
}

TEST_F(Ask, TimesOutAndItsLateReplyIsCountedFreedAndNotGivenToTheNext) {
  EXPECT_EQ(error_of(ask_for_token_on_release().within(1ms).get()), Errc::timed_out);
  auto next = ask([] { return Token{}; });
  release_.set();
  EXPECT_EQ(next.get().value(), nullptr);
  EXPECT_EQ(system_->dead_letters(), 1);
  EXPECT_EQ(log_.count({"reply", "Compute"}), 1);
  EXPECT_EQ(token_.use_count(), 1);
}

TEST_F(Ask, WithNoTimeOrLessEndsAtOnce) {
  EXPECT_EQ(error_of(ask_for_token_on_release().within(0s).get()), Errc::timed_out);
  EXPECT_EQ(error_of(ask_for_token().within(-1h).get()), Errc::timed_out);
  release_.set();
}

TEST_F(Ask, ThatRacesItsTimeOutIsEitherAnsweredOrCounted) {
  std::uint64_t timed_out = 0;
  for (int round = 0; round < 2000; ++round) {
    if (!ask_for_token().within(round % 40 * 1us).get()) ++timed_out;
  }
  stop_and_join(computer_);
  EXPECT_EQ(system_->dead_letters(), timed_out);
  EXPECT_EQ(token_.use_count(), 1);
}

TEST_F(Ask, ThatIsDroppedAfterItsReplyFreesIt) {
  {
    const auto dropped = ask_for_token();
    stop_and_join(computer_);
    EXPECT_EQ(token_.use_count(), 2);
  }
  EXPECT_EQ(token_.use_count(), 1);
}

TEST_F(Ask, BeforeAStopIsAnsweredAndBehindItFails) {
  auto before = ask_for_token_on_release();
  computer_.stop();
  auto behind = ask_for_token();
  release_.set();
  EXPECT_TRUE(before.get());
  EXPECT_EQ(error_of(behind.get()), Errc::stopped);
  computer_.join();
  EXPECT_EQ(error_of(ask_for_token().get()), Errc::stopped);
  EXPECT_EQ(system_->dead_letters(), 2);
}

TEST_F(Ask, OutlivesItsSystem) {
  auto earlier = ask_for_token();
  shut_down();
  EXPECT_EQ(earlier.get().value(), token_);
  EXPECT_EQ(error_of(ask_for_token().get()), Errc::stopped);
}

TEST_F(Ask, WithALongTimeOutDoesNotDelayTheShutdown) {
  EXPECT_TRUE(ask_for_token().within(1h).get());
  EXPECT_TRUE(ask_for_token().within(std::chrono::hours::max()).get());
  shut_down();
  EXPECT_EQ(log_.troubles(), std::vector<std::string>{});
}

TEST_F(Ask, GivesItsReplyOnlyOnce) {
  auto pending = ask_for_token();
  EXPECT_TRUE(pending.get());
  EXPECT_THROW(static_cast<void>(pending.get()), std::logic_error);
}

TEST_F(Ask, CannotBlockAHandler) {
  const Error error = inside(spawn(), [&](Me) { return ask_for_token().get().error(); });
  EXPECT_EQ(error.code, Errc::would_block);
  EXPECT_NE(error.message.find("co_await"), std::string::npos);
}

}  // namespace
}  // namespace tarry::test
