#include "support/puppet.hpp"

#include <tarry/testkit.hpp>

#include <gmock/gmock.h>

#include <thread>

namespace tarry::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testkit::Failure;
using testkit::Probe;
using testkit::Simulation;

struct Nap {
  using Reply = void;
  std::chrono::hours length;
};

struct Sleeper {
  static Task<> on(Nap nap) { co_await sleep_for(nap.length); }
};

void spin(Me self) { self.ref().tell(Do{spin}); }

class Simulations : public testing::Test {
 protected:
  Log log_;
  std::vector<std::chrono::nanoseconds> times_;
  Simulation simulation_{{.max_steps = 1000, .settings = {.max_workers = 2, .log = log_.sink()}}};
  Ref<Puppet> puppet_ = simulation_.spawn<Puppet>();
  Do note_time_{[this](Me) { times_.push_back(simulation_.now()); }};
};

TEST_F(Simulations, RunOneMessageAStep) {
  simulation_.run_until_idle();
  for (int sent = 0; sent < 20; ++sent) puppet_.tell(note_time_);
  for (std::size_t steps = 0; steps < 20; ++steps) {
    EXPECT_EQ(times_.size(), steps);
    EXPECT_TRUE(simulation_.step());
  }
  EXPECT_FALSE(simulation_.step());
}

TEST_F(Simulations, RunStashedMessagesOneAStepToo) {
  puppet_.tell(Do{[this](Me self) {
    for (int stashed = 0; stashed < 3; ++stashed) self.stash(note_time_);
    self.unstash_all();
    note_time_.action(self);
  }});
  for (std::size_t before = 0; simulation_.step(); before = times_.size()) EXPECT_LE(times_.size(), before + 1);
  EXPECT_EQ(times_.size(), 4);
}

TEST_F(Simulations, RunEveryWorkerOnTheCallingThread) {
  const auto held = simulation_.spawn<Puppet>(SpawnOptions{.worker = 1});
  EXPECT_EQ(inside(held, [](Me) { return std::this_thread::get_id(); }), std::this_thread::get_id());
  EXPECT_EQ(simulation_.threads(), 0);
}

TEST_F(Simulations, RingTimersAtTheirVirtualTimes) {
  puppet_.tell(Do{[this](Me self) {
    self.every(1h, note_time_);
    self.after(90min, note_time_);
  }});
  simulation_.advance(1h - 1ns);
  EXPECT_TRUE(times_.empty());
  simulation_.advance(1h + 1ns);
  EXPECT_THAT(times_, ElementsAre(1h, 90min, 2h));
}

TEST_F(Simulations, AreDrivenByGetAndJoin) {
  const auto sleeper = simulation_.spawn<Sleeper>();
  EXPECT_EQ(error_of(sleeper.ask<Nap>(1h).get()), Errc::timed_out);
  EXPECT_EQ(simulation_.now(), 30s);
  EXPECT_TRUE(sleeper.ask<Nap>(1h).within(3h).get());
  EXPECT_EQ(simulation_.now(), 2h);
  sleeper.tell(Nap{1h});
  stop_and_join(sleeper);
  EXPECT_EQ(simulation_.now(), 3h);
}

TEST_F(Simulations, BackOffInVirtualTime) {
  const auto flaky = simulation_.spawn_supervised<Puppet>({.backoff = {.min = 10s, .jitter = 0}}, note_time_.action);
  flaky.tell(Do{[](Me) { throw std::runtime_error{"planted"}; }});
  EXPECT_TRUE(flaky.ask<Ping>().get());
  EXPECT_THAT(times_, ElementsAre(0s, 10s));
}

TEST_F(Simulations, ShutDownInVirtualTime) {
  simulation_.spawn<Sleeper>().tell(Nap{5h});
  const ShutdownReport report = simulation_.shutdown(1h);
  EXPECT_FALSE(report.drained);
  EXPECT_EQ(report.interrupted.size(), 1);
  EXPECT_EQ(simulation_.now(), 1h);
}

TEST_F(Simulations, FailRatherThanHang) {
  EXPECT_THROW(puppet_.join(), Failure);
  puppet_.tell(Do{spin});
  EXPECT_THROW(simulation_.run_until_idle(), Failure);
}

TEST_F(Simulations, RefuseToNest) {
  EXPECT_THROW(Simulation{}, std::logic_error);
  EXPECT_EQ(error_of(puppet_.ask<Do>([this](Me) { simulation_.step(); }).get()), Errc::handler_failed);
  std::thread{[this] { EXPECT_THROW(simulation_.step(), std::logic_error); }}.join();
}

struct Square {
  using Reply = int;
  int number;
};

using Probes = Simulations;

TEST_F(Probes, GiveTheirMailInOrder) {
  const Probe<int, std::unique_ptr<int>> probe{simulation_};
  const Address<int> narrow = probe;
  puppet_.tell(Do{[=](Me self) { self.after(5s, Do{[=](Me) { narrow.tell(1); }}); }});
  probe.expect_nothing(4s);
  EXPECT_EQ(probe.receive(), 1);
  EXPECT_EQ(simulation_.now(), 5s);
  probe.tell(std::make_unique<int>(2));
  EXPECT_EQ(*probe.receive<std::unique_ptr<int>>(), 2);
}

TEST_F(Probes, SayWhatCameInstead) {
  const Probe<int, char> probe{simulation_};
  const auto fails_with = [](const char* text) { return testing::ThrowsMessage<Failure>(testing::EndsWith(text)); };
  EXPECT_THAT([&] { probe.receive<int>(); }, fails_with("expected int, but got nothing"));
  probe.tell('a');
  EXPECT_THAT([&] { probe.receive<int>(); }, fails_with("expected int, but got char"));
  EXPECT_THAT([&] { probe.expect_nothing(); }, fails_with("expected nothing, but got char"));
}

TEST_F(Probes, AnswerAsksByHandOrByRule) {
  const Probe<Square> probe{simulation_};
  PendingReply<int> pending = probe.ask<Square>(3);
  auto [message, responder] = probe.receive();
  responder.reply(message.number + 1);
  EXPECT_EQ(pending.get().value(), 4);
  probe.answer([](Square square) { return square.number * square.number; });
  EXPECT_EQ(probe.ask<Square>(3).get().value(), 9);
}

}  // namespace
}  // namespace tarry::test
