// Where actors run, that all of them do, and how workers sleep.
#include "scheduler/worker.hpp"

#include "platform/cpu_limit.hpp"
#include "scheduler/depot.hpp"
#include "scheduler/dispatcher.hpp"
#include "support/memory.hpp"
#include "support/puppet.hpp"

#include <thread>

namespace tarry::test {
namespace {

using namespace std::chrono_literals;
using scheduler::Worker;

unsigned worker_index(Me /*self*/) { return Worker::current()->index(); }

/// The workers that something has run on, a bit each.
class Visits {
 public:
  void note() { bits_ |= 1U << Worker::current()->index(); }
  [[nodiscard]] unsigned bits() const { return bits_; }

 private:
  std::atomic<unsigned> bits_{0};
};

// Costs are learnt for each type of message, so slow work has a type of its own.
struct Job {
  using Reply = void;
};

struct Labourer {
  void on(Job /*job*/) const {
    visits->note();
    compute_for(200us);
  }
  Visits* visits;
};

void keep_busy(Me self) {
  if (!self.stopping()) self.ref().tell(Do{keep_busy});
}

class Placement : public SystemTest {
 protected:
  Visits visits_;
};

TEST_F(Placement, FollowsTheCpuLimitByDefault) { EXPECT_EQ(System{}.max_workers(), platform::cpu_limit().workers()); }

TEST_F(Placement, OfAChildIsBesideItsParent) {
  const auto child = inside(spawn({.worker = 1}), [](Me self) { return self.spawn<Puppet>(); });
  EXPECT_EQ(inside(child, worker_index), 1);
}

TEST_F(Placement, ThatIsHeldSurvivesAnyLoad) {
  for (int count = 0; count < 8; ++count) {
    const auto labourer = system_->spawn<Labourer>(SpawnOptions{.worker = 1}, &visits_);
    for (int job = 0; job < 20; ++job) labourer.tell(Job{});
  }
  shut_down();
  EXPECT_EQ(visits_.bits(), 0b10);
}

TEST_F(Placement, KeepsAChainOfLightHandlersOnOneThread) {
  const std::array players{spawn(), spawn()};
  for (const auto& player : players) player.ask<Ping>().get().value();
  int hits = 0;
  std::thread::id thread;
  int threads = 0;
  Action hit = [&](Me) {
    if (std::exchange(thread, std::this_thread::get_id()) != std::this_thread::get_id()) ++threads;
    if (++hits < 100'000) players.at(hits % 2).tell(Do{hit});
  };
  players[0].tell(Do{hit});
  shut_down();
  EXPECT_EQ(hits, 100'000);
  EXPECT_EQ(threads, 1);
}

TEST_F(Placement, SpreadsBacklogsOverBothWorkers) {
  spawn({}, [&](Me self) {
    for (int count = 0; count < 4; ++count) {
      const auto labourer = self.spawn<Labourer>(&visits_);
      for (int job = 0; job < 50; ++job) labourer.tell(Job{});
    }
  });
  shut_down();
  EXPECT_EQ(visits_.bits(), 0b11);
}

TEST_F(Placement, SpreadsNewActorsWithOneJobEachOverBothWorkers) {
  // Once the constructor is known to be cheap, it must not hide the job behind it.
  const SpawnOptions held{.worker = 0};
  for (int count = 0; count < 20; ++count) system_->spawn<Labourer>(held, &visits_).ask<Job>().get().value();
  spawn(held, [&](Me self) {
    for (int count = 0; count < 64; ++count) self.spawn<Labourer>(&visits_).tell(Job{});
  });
  shut_down();
  EXPECT_EQ(visits_.bits(), 0b11);
}

using Fairness = WorkersTest;
INSTANTIATE_TEST_SUITE_P(Workers, Fairness, worker_counts(), testing::PrintToStringParamName());

TEST_P(Fairness, SelfSendersStarveNobody) {
  for (unsigned worker = 0; worker < GetParam(); ++worker) {
    const auto busy = spawn({.worker = worker}, keep_busy);
    EXPECT_TRUE(busy.ask<Ping>().get());
    EXPECT_TRUE(spawn({.worker = worker}).ask<Ping>().get());
  }
}

TEST_P(Fairness, NewActorsStartAmongACrowdOfBusyOnes) {
  Record<int> started;
  spawn({}, [&](Me self) {
    for (int count = 0; count < 500; ++count) self.spawn<Puppet>(Action{keep_busy});
    for (int count = 0; count < 500; ++count) self.spawn<Puppet>(Action{[&](Me) { started.add(0); }});
  });
  EXPECT_TRUE(started.wait_for(500));
  shut_down();
}

TEST_P(Fairness, AnOldNewActorStartsThoughNewerOnesKeepComing) {
  std::atomic<bool> started{false};
  Action breed = [&](Me self) {
    if (started || self.stopping()) return;
    for (int count = 0; count < 200; ++count) self.spawn<Puppet>(Action{[](Me child) { child.stop(); }});
    self.ref().tell(Do{breed});
  };
  spawn({}, [&](Me self) {
    breed(self);
    self.spawn<Puppet>(Action{[&](Me) {
      started = true;
      release_.set();
    }});
    breed(self);
  });
  EXPECT_TRUE(release_.wait());
  shut_down();
}

TEST(Turns, AreNoLongerThanTheThroughput) {
  int handled = 0;
  int before_the_other = 0;
  {
    System system{Settings{.max_workers = 1, .throughput = 4}};
    const auto flooded = system.spawn<Puppet>();
    const auto other = system.spawn<Puppet>();
    for (int warm_up = 0; warm_up < 100; ++warm_up) other.tell(Do{[](Me) {}});
    other.tell(Do{[&, flooded](Me self) {
      for (int send = 0; send < 100; ++send) flooded.tell(Do{[&](Me) { ++handled; }});
      self.ref().tell(Do{[&](Me) { before_the_other = handled; }});
    }});
  }
  EXPECT_EQ(handled, 100);
  EXPECT_LE(before_the_other, 4);
}

using Parking = SystemTest;

TEST_F(Parking, LosesNoSendThatRacesIt) {
  const auto actor = spawn();
  std::atomic<int> handled{0};
  for (int round = 1; round <= 20'000; ++round) {
    actor.tell(Do{[&](Me) { ++handled; }});
    const auto deadline = platform::now() + 30s;
    while (handled != round) {
      ASSERT_LT(platform::now(), deadline);
      std::this_thread::yield();
    }
    // Sweeps the next send over the actor going idle and its worker parking.
    for (int delay = round % 64; delay > 0; --delay) static_cast<void>(platform::now());
  }
}

// A parker for which every deadline comes at once. It records how long each wait was meant to be.
class HastyParker final : public scheduler::Parker {
 public:
  explicit HastyParker(Record<platform::Duration>& waits) : waits_{waits} {}

  bool wait(platform::Time deadline) override {
    const bool endless = deadline == platform::never;
    waits_.add(endless ? platform::Duration::max() : deadline - platform::now());
    return endless && futex_.wait(deadline);
  }

  void wake() noexcept override { futex_.wake(); }

 private:
  Record<platform::Duration>& waits_;
  scheduler::FutexParker futex_;
};

class Idle : public SystemTest {
 protected:
  ~Idle() override { shut_down(); }

  // Returns once the worker has run `last_work` and then sleeps without a deadline.
  void fall_asleep_after(const Action& last_work) {
    actor_.tell(Do{[&](Me self) {
      last_work(self);
      Worker::current()->request([&](Worker& worker) { worker.set_parker(std::make_unique<HastyParker>(waits_)); });
    }});
    ASSERT_TRUE(waits_.wait_for(2));
  }

  Record<platform::Duration> waits_;
  Ref<Puppet> actor_ = spawn();
};

TEST_F(Idle, WorkerWakesOnceAndThenOnlyForMail) {
  fall_asleep_after([](Me) {});
  actor_.tell(Ping{});
  ASSERT_TRUE(waits_.wait_for(4));
  const auto waits = waits_.values();
  ASSERT_EQ(waits.size(), 4);
  for (const std::size_t first : {0, 2}) {
    EXPECT_LE(waits[first], scheduler::depot::retention);
    EXPECT_EQ(waits[first + 1], platform::Duration::max());
  }
}

TEST_F(Idle, WorkersThatWereNeverNeededHaveNoThread) {
  const auto& dispatcher = *inside(actor_, [](Me) { return &Worker::current()->dispatcher(); });
  EXPECT_FALSE(dispatcher.worker(1).request([](Worker&) {}));
}

TEST_F(Idle, WorkerReleasesTheMemoryOfABurst) {
  std::vector<void*> blocks;
  fall_asleep_after([&](Me) {
    blocks = take_burst();
    scheduler::depot::give(burst_bin, blocks);
    EXPECT_EQ(resident_share(blocks), 1);
  });
  EXPECT_LT(resident_share(blocks), 0.1);
}

}  // namespace
}  // namespace tarry::test
