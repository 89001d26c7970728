#include "platform/cpu_limit.hpp"
#include "support/events.hpp"

#include <tarry/tarry.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <thread>

namespace tarry {
namespace {

using namespace std::chrono_literals;

struct Next {
  using Reply = int;
  int number;
};

struct Server {
  static int on(Next next) { return next.number + 1; }
};

struct Player;

struct Ball {
  Ref<Player> from;
  Ref<Player> to;
  int left;
  test::Event* done;
};

struct Player {
  static void on(Ball ball) {
    if (ball.left == 0) return ball.done->set();
    ball.from.tell(Ball{ball.to, ball.from, ball.left - 1, ball.done});
  }
};

void play(System& system, unsigned other_worker, int hits) {
  const auto one = system.spawn<Player>({.worker = 0});
  const auto other = system.spawn<Player>({.worker = other_worker});
  test::Event done;
  one.tell(Ball{other, one, hits, &done});
  ASSERT_TRUE(done.wait());
}

void ask(Ref<Server> server, int times) {
  for (int number = 0; number < times; ++number) ASSERT_EQ(server.ask<Next>(number).get().value(), number + 1);
}

constexpr IdlingSettings fixed{.mode = IdlingMode::fixed, .delay = 20us};

// What needs a second core.
class Spinning : public testing::Test {
  void SetUp() override {
    if (platform::cpu_limit().cpus < 2) GTEST_SKIP() << "nothing spins on one core";
  }
};

TEST(Idling, EverySettingDeliversEverything) {
  for (const IdlingSettings& idling :
       {IdlingSettings{},
        fixed,
        {.stamps = false},
        {.sampling_rate = 1, .error = 0.9, .buckets = 1, .greedy = false, .stamps = false},
        {.buckets = 64, .worker = false}}) {
    System system{{.max_workers = 2, .idling = idling}};
    play(system, 1, 500);
    const auto server = system.spawn<Server>();
    const std::jthread second{[&] { ask(server, 300); }};
    ask(server, 300);
  }
}

TEST(Idling, OffSwitchesAndNeverSpins) {
  System system{{.max_workers = 2, .idling = {.mode = IdlingMode::off}}};
  play(system, 1, 500);
  ask(system.spawn<Server>(), 500);
  const auto [mailbox, worker, reply] = system.idling();
  EXPECT_EQ(mailbox.spins + worker.spins + reply.spins, 0);
  EXPECT_EQ(mailbox.spun + worker.spun + reply.spun, 0ns);
  EXPECT_GT(worker.switches, 0);
}

TEST_F(Spinning, EachOfTheThreeWaitsIsReported) {
  System system{{.max_workers = 2, .idling = fixed}};
  play(system, 1, 500);
  ask(system.spawn<Server>(), 500);
  const auto [mailbox, worker, reply] = system.idling();
  for (const WaitReport& report : {mailbox, worker, reply}) {
    EXPECT_GT(report.spins, 0);
    EXPECT_EQ(report.delay, fixed.delay);
  }
}

TEST_F(Spinning, AnActorFedFromItsOwnWorkerDoesNotSpin) {
  System system{{.idling = fixed}};
  play(system, 0, 10'000);
  EXPECT_LE(system.idling().mailbox.spins, 3);  // The two spawns and the first ball came from this thread.
}

TEST_F(Spinning, AThreadKeepsItsSystemsApart) {
  System spinning{{.idling = fixed}};
  System sleeping{{.idling = {.mode = IdlingMode::off}}};
  const std::array servers{spinning.spawn<Server>(), sleeping.spawn<Server>()};
  std::jthread{[&] {
    for (std::size_t turn = 0; turn < 200; ++turn) ask(servers[turn % 2], 1);
  }}.join();
  EXPECT_GT(spinning.idling().reply.spins, 0);
  EXPECT_EQ(sleeping.idling().reply.spins, 0);
}

TEST_F(Spinning, ATimeOutCutsASpinShort) {
  struct Stuck {
    int on(Next /*next*/) const { return release->wait() ? 1 : 0; }
    test::Event* release;
  };
  test::Event release;
  test::Log log;
  System system{
      {.idling = {.mode = IdlingMode::fixed, .delay = 1s, .mailbox = false, .worker = false}, .log = log.sink()}};
  EXPECT_EQ(system.spawn<Stuck>(Stuck{&release}).ask<Next>(0).within(0ms).get().error().code, Errc::timed_out);
  EXPECT_EQ(system.idling().reply.spun, 0ns);
  release.set();
}

TEST(Idling, AThreadCanAskManySystemsAndFromItsLastDestructor) {
  System last;
  std::jthread{[server = last.spawn<Server>()] {
    struct Farewell {
      ~Farewell() { ask(server, 100); }
      Ref<Server> server;
    };
    thread_local const Farewell farewell{server};
    for (int count = 0; count < 20; ++count) {
      System system;
      ask(system.spawn<Server>(), 10);
    }
  }}.join();
  EXPECT_EQ(last.idling().reply.spins + last.idling().reply.switches, 0);
}

TEST(Idling, ASettingOutOfRangeIsRefused) {
  for (const IdlingSettings& idling : {IdlingSettings{.delay = -1ns},
                                       {.delay = 2s},
                                       {.sampling_rate = 0},
                                       {.sampling_rate = 1.5},
                                       {.sampling_rate = std::nan("")},
                                       {.confidence = 0},
                                       {.confidence = 1},
                                       {.error = 0},
                                       {.error = 1e-6},
                                       {.error = 1},
                                       {.buckets = 0},
                                       {.buckets = 65}}) {
    EXPECT_THROW(System{{.idling = idling}}, std::invalid_argument);
  }
}

}  // namespace
}  // namespace tarry
