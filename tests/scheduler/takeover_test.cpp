#include "support/puppet.hpp"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <atomic>
#include <latch>
#include <random>
#include <thread>

namespace tarry::test {
namespace {

using namespace std::chrono_literals;

// Makes these system calls fail on the calling thread, and on those that it starts.
void refuse(std::initializer_list<unsigned> calls, unsigned error) {
  std::vector<sock_filter> filter{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr))};
  for (const unsigned call : calls) {
    filter.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1));
    filter.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | error));
  }
  filter.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
  const sock_fprog program{static_cast<unsigned short>(filter.size()), filter.data()};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0) {
    GTEST_SKIP() << "seccomp is not available";
  }
}

class Takeover : public SystemTest {
 protected:
  Takeover() : SystemTest{1} {}
};

TEST_F(Takeover, ServesTheNeighboursOfABlockedHandlerAndNamesItOnce) {
  const auto stuck = spawn({.name = "stuck"});
  const auto neighbour = spawn();
  block(stuck, release_);
  EXPECT_TRUE(neighbour.ask<Ping>().get());
  EXPECT_TRUE(eventually([&] { return log_.count({"/stuck", "Do", "over a second"}) == 1; }));
  release_.set();
  EXPECT_TRUE(stuck.ask<Ping>().get());
  shut_down();
  EXPECT_EQ(log_.count({"/stuck", "over a second"}), 1);
}

TEST_F(Takeover, ServesOtherTimersWhileATimersHandlerBlocksAndNamesIt) {
  Record<int> ticks;
  spawn({.name = "stuck"}, [&](Me self) {
    self.after(1ms, Do{[&](Me) {
                 story_.add("blocks");
                 release_.wait();
               }});
  });
  ASSERT_TRUE(story_.wait_for(1));
  spawn({}, [&](Me self) { self.every(100ms, Script{[&](Me) -> Task<> { co_return ticks.add(0); }}); });
  EXPECT_TRUE(ticks.wait_for(3));
  EXPECT_TRUE(eventually([&] { return log_.count({"/stuck", "over a second"}) == 1; }));
  release_.set();
  shut_down();
}

TEST_F(Takeover, StartsTheReceiverWhileItsSenderComputes) {
  std::atomic<bool> started{false};
  const auto receiver = spawn();
  EXPECT_TRUE(inside(spawn({.name = "sender"}), [&](Me) {
    receiver.tell(Do{[&](Me) { started = true; }});
    const auto deadline = std::chrono::steady_clock::now() + 20s;
    while (!started && std::chrono::steady_clock::now() < deadline) {
    }
    return started.load();
  }));
  shut_down();
}

TEST_F(Takeover, RunsManyBlockedHandlersAtOnceAndLetsTheirThreadsExpire) {
  constexpr int count = 40;
  std::latch together{count + 1};
  for (int index = 0; index < count; ++index) spawn().tell(Do{[&](Me) { together.arrive_and_wait(); }});
  together.arrive_and_wait();
  EXPECT_LT(count_of(SchedulerAction::takeover, *system_), count / 2) << "a kind that blocks steps aside by itself";
  EXPECT_TRUE(eventually([&] { return system_->threads() == 1; }));
  shut_down();
}

TEST(TakeoverLimit, HoldsAndTheRestWaitTheirTurn) {
  Record<int> entered;
  Event release;
  {
    System system{Settings{.max_workers = 1, .max_extra_threads = 2}};
    for (int index = 0; index < 10; ++index) {
      system.spawn<Puppet>().tell(Do{[&](Me) {
        entered.add(0);
        release.wait();
      }});
    }
    ASSERT_TRUE(entered.wait_for(3));
    compute_for(20ms);  // Twenty looks of the watcher.
    EXPECT_EQ(entered.values().size(), 3U);
    EXPECT_EQ(system.threads(), 3U);
    release.set();
  }
  EXPECT_EQ(entered.values().size(), 10U);
}

TEST_F(Takeover, ShutdownWaitsForALentActorAndWhatItSends) {
  Event handled;
  const auto last = spawn();
  spawn().tell(Do{[&](Me) {
    std::this_thread::sleep_for(20ms);
    last.tell(Do{[&](Me) { handled.set(); }});
  }});
  shut_down();
  EXPECT_TRUE(handled.is_set());
}

// Passes numbered messages on to both of two successors, and stalls now and then. Each hears every number directly
// before it hears of it through the other, so any reordering or overlap shows.
class Link {
 public:
  struct Number {
    int value;
    bool direct;
  };

  Link(unsigned seed, Ref<Link> next, Ref<Link> after_next, std::atomic<int>* faults, int* last)
      : random_{seed}, next_{next}, after_next_{after_next}, faults_{faults}, last_{last} {}

  void on(Number number) {
    *faults_ += std::exchange(busy_, true) ? 1 : 0;
    if (number.direct) {
      *faults_ += number.value != ++announced_ ? 1 : 0;
    } else {
      *faults_ += number.value != ++*last_ || number.value > announced_ ? 1 : 0;
      if (after_next_) after_next_.tell(Number{number.value, true});
      stall();
      if (next_) next_.tell(number);
    }
    busy_ = false;
  }

 private:
  void stall() {
    const auto draw = random_() % 400;
    if (draw == 0) std::this_thread::sleep_for(3ms);
    if (draw == 1) compute_for(3ms);
  }

  std::minstd_rand random_;
  Ref<Link> next_;
  Ref<Link> after_next_;
  std::atomic<int>* faults_;
  int* last_;
  int announced_ = 0;
  bool busy_ = false;
};

void run_chain(unsigned workers) {
  constexpr int numbers = 2000;
  std::atomic<int> faults{0};
  std::vector<int> last(12);
  {
    System system{Settings{.max_workers = workers}};
    Ref<Link> first;
    Ref<Link> second;
    for (unsigned index = 0; index < last.size(); ++index) {
      second = std::exchange(first, system.spawn<Link>(index + 1, first, second, &faults, &last[index]));
    }
    for (int value = 1; value <= numbers; ++value) {
      first.tell(Link::Number{value, true});
      second.tell(Link::Number{value, true});
      first.tell(Link::Number{value, false});
    }
    EXPECT_TRUE(eventually([&] { return count_of(SchedulerAction::takeover, system) > 0; }));
  }
  EXPECT_EQ(faults, 0);
  EXPECT_EQ(last, std::vector<int>(last.size(), numbers));
}

class RandomStalls : public testing::TestWithParam<unsigned> {};

TEST_P(RandomStalls, KeepExclusionAndCausalOrder) { run_chain(GetParam()); }

TEST_P(RandomStalls, KeepThemWhereMembarrierIsRefused) {
  std::jthread{[] {
    refuse({SYS_membarrier}, ENOSYS);
    if (!IsSkipped()) run_chain(GetParam());
  }};
}

INSTANTIATE_TEST_SUITE_P(Workers, RandomStalls, worker_counts());

class Threads : public SystemTest {};

TEST_F(Threads, ThatCannotBeStartedAreLoggedAndTheWorkRunsOnThoseThatExist) {
  std::jthread{[&] {
    refuse({SYS_clone, SYS_clone3}, EAGAIN);
    if (IsSkipped()) return;
    EXPECT_TRUE(spawn({.worker = 1}).ask<Ping>().get());
    EXPECT_TRUE(eventually([&] { return log_.count({"cannot start another thread"}) > 0; }));
  }};
}

TEST_F(Threads, RetireWhenIdleAndComeBackForAHeldActor) {
  const auto held = spawn({.worker = 1});
  ASSERT_TRUE(held.ask<Ping>().get());
  EXPECT_TRUE(eventually([&] { return system_->workers() == 1; }));
  EXPECT_TRUE(held.ask<Ping>().get());
  EXPECT_GE(count_of(SchedulerAction::retirement, *system_), 1);
  EXPECT_GE(count_of(SchedulerAction::scale_out, *system_), 2);
}

}  // namespace
}  // namespace tarry::test
