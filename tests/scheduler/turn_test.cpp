// What a worker must still do when turns end in unusual ways.
#include "support/puppet.hpp"

#include <atomic>
#include <thread>

namespace tarry::test {
namespace {

using namespace std::chrono_literals;

struct Go {};

struct Heavy {
  void on(Go) const {
    compute_for(50us);
    ++*handled;
  }

  std::atomic<int>* handled;
};

struct Light {
  void on(Go) const { ++*handled; }

  std::atomic<int>* handled;
};

// Its Terminated is handled inside a cheap message of the runtime's, while a heavy actor is next in the queue.
class Mourner {
 public:
  Mourner(Self<Mourner> self, int rounds, std::atomic<int>* handled)
      : self_{self}, rounds_{rounds}, handled_{handled} {}

  void on(Go) {
    const auto heavy = self_.spawn<Heavy>(handled_);
    const auto light = self_.spawn<Light>(handled_);
    const auto other = self_.spawn<Light>(handled_);
    self_.ref().tell(Mourn{{heavy, light, other}});
  }

  struct Mourn {
    std::array<Address<Go>, 3> followers;
  };

  void on(Mourn mourn) {
    self_.watch(AnyRef{});
    self_.spawn<Puppet>(Action{[mourn](Me self) {
      for (const Address<Go>& follower : mourn.followers) follower.tell(Go{});
      self.stop();
    }});
  }

  void on(const Terminated& /*news*/) {
    compute_for(100us);
    if (--rounds_ > 0) self_.ref().tell(Go{});
  }

 private:
  Self<Mourner> self_;
  int rounds_;
  std::atomic<int>* handled_;
};

// Teaches the runtime that a death notice is cheap.
struct Stoic {
  void on(Go) const { self.watch(AnyRef{}); }
  void on(const Terminated& /*news*/) { --left > 0 ? on(Go{}) : self.stop(); }

  Self<Stoic> self;
  int left;
};

TEST(Turn, ThatGivesAwayTheNextActorDoesNotRunItsMessage) {
  constexpr int rounds = 300;
  std::atomic<int> handled{0};
  {
    System system{Settings{.max_workers = 2}};
    const auto stoic = system.spawn<Stoic>(20'000);
    stoic.tell(Go{});
    stoic.join();
    system.spawn<Mourner>(rounds, &handled).tell(Go{});
    EXPECT_TRUE(eventually([&] { return handled >= 3 * rounds; }));
    EXPECT_EQ(system.dead_letters(), 0U);
  }
  EXPECT_EQ(handled, 3 * rounds);
}

struct Sleeper {
  void on(Go) const {
    std::this_thread::sleep_for(1ms);
    if (!*rung) self.ref().tell(Go{});
  }

  Self<Sleeper> self;
  std::atomic<bool>* rung;
};

TEST(Turn, ThatAlwaysBlocksLeavesTimersRunning) {
  std::atomic<bool> rung{false};
  System system{Settings{.max_workers = 1}};
  for (int index = 0; index < 200; ++index) system.spawn<Sleeper>(&rung).tell(Go{});
  system.spawn<Puppet>(Action{[&](Me self) { self.after(50ms, Do{[&](Me) { rung = true; }}); }});
  EXPECT_TRUE(eventually([&] { return rung.load(); }));
  rung = true;
}

}  // namespace
}  // namespace tarry::test
