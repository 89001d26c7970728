// Where the balancers put real actors.
#include "platform/affinity.hpp"
#include "scheduler/timing.hpp"
#include "support/migration.hpp"

#include <set>

namespace tarry::test {
namespace {

using namespace std::chrono_literals;
using scheduler::Worker;

struct Where {
  using Reply = unsigned;
};

// Passes a ball on for as long as the system runs.
class Player {
 public:
  struct Ball {};

  explicit Player(Self<Player> self) : self_{self} {}

  void on(Ref<Player> next) { next_ = next; }

  void on(Ball ball) const {
    if (!self_.stopping()) next_.tell(ball);
  }

  [[nodiscard]] static unsigned on(Where /*where*/) { return Worker::current()->index(); }

 private:
  Self<Player> self_;
  Ref<Player> next_;
};

using Ring = std::vector<Ref<Player>>;

Ring make_ring(System& system, std::size_t size) {
  Ring ring(size);
  for (Ref<Player>& player : ring) player = system.spawn<Player>();
  for (std::size_t index = 0; index < size; ++index) ring[index].tell(ring[(index + 1) % size]);
  return ring;
}

unsigned home_of(System& system, const AnyRef& actor) {
  return dispatcher_of(system).balancer().home_of(actor.handle())->index();
}

std::set<unsigned> homes_of(System& system, const Ring& ring) {
  scheduler::Balancer& balancer = dispatcher_of(system).balancer();
  std::set<unsigned> homes;
  for (const Ref<Player>& player : ring) homes.insert(balancer.home_of(player.handle())->index());
  return homes;
}

bool has_recorded(const System& system, std::string_view words) {
  return std::ranges::any_of(system.scheduler_events(), [&](const SchedulerEvent& event) {
    return event.reason.find(words) != std::string::npos;
  });
}

class ByLoad : public SystemTest {};

// Under a sanitizer or an emulator no message is light, and the balancer is right to act otherwise.
class LightActors : public SystemTest {
 protected:
  void SetUp() override {
    System alone{Settings{.max_workers = 1}};
    const Ring ring = make_ring(alone, 2);
    ring.front().tell(Player::Ball{});
    for (int ask = 0; ask < 1000; ++ask) ring.front().ask<Where>().get().value();
    if (scheduler::known_cost(detail::letter_kind<Player, Player::Ball>) > 60ns) GTEST_SKIP() << "this build is slow";
  }
};

TEST_F(LightActors, InAScatteredRingOfAnySizeAreGathered) {
  for (const std::size_t size : {2, 200}) {
    System system{Settings{.max_workers = 2}};
    const Ring ring = make_ring(system, size);
    ASSERT_TRUE(eventually([&] {
      for (std::size_t index = 0; index < size; ++index) force_move(dispatcher_of(system), ring[index], index % 2);
      return homes_of(system, ring).size() == 2;
    }));
    ring.front().tell(Player::Ball{});
    EXPECT_TRUE(
        eventually([&] { return homes_of(system, ring).size() == 1 && has_recorded(system, "talk too much"); }));
  }
}

TEST_F(LightActors, InTwoBusyPairsGetAWorkerEach) {
  const std::array pairs{make_ring(*system_, 2), make_ring(*system_, 2)};
  for (const Ring& pair : pairs) pair.front().tell(Player::Ball{});
  EXPECT_TRUE(eventually([&] {
    const std::array homes{homes_of(*system_, pairs[0]), homes_of(*system_, pairs[1])};
    return homes[0].size() == 1 && homes[1].size() == 1 && homes[0] != homes[1];
  }));
}

TEST_F(ByLoad, RetiresAWorkerThatHasOnlyATrickle) {
  const auto actor = spawn();
  ASSERT_TRUE(eventually([&] {
    force_move(dispatcher_of(*system_), actor, 1);
    return home_of(*system_, actor) == 1;
  }));
  EXPECT_TRUE(eventually([&] {
    actor.ask<Do>([](Me) { compute_for(30us); }).get().value();
    compute_for(1ms);
    return system_->workers() == 1;
  }));
  EXPECT_TRUE(has_recorded(*system_, "fits on fewer workers"));
}

class Sizes : public WorkersTest {};
INSTANTIATE_TEST_SUITE_P(Workers, Sizes, worker_counts(), testing::PrintToStringParamName());

TEST_P(Sizes, EveryWorkerTakesPartAfterAThousandRoundsOfShrinkingAndGrowing) {
  std::vector<Ref<Puppet>> actors(2 * std::size_t{GetParam()});
  for (Ref<Puppet>& actor : actors) actor = spawn();
  scheduler::Dispatcher& dispatcher = dispatcher_of(*system_);
  for (unsigned round = 0; round < 1000; ++round) {
    for (unsigned index = 0; index < actors.size(); ++index) force_move(dispatcher, actors[index], index % GetParam());
    for (unsigned index = 1; index < GetParam(); ++index) hasten_retirement(dispatcher.worker(index));
    ASSERT_TRUE(eventually([&] { return system_->workers() == 1; }));
    for (const Ref<Puppet>& actor : actors) ASSERT_TRUE(actor.ask<Ping>().get());
  }
  std::atomic<unsigned> visited{0};
  const unsigned all = (1U << GetParam()) - 1;
  const Action work = [&](Me self) {
    compute_for(100us);
    visited |= 1U << Worker::current()->index();
    if (visited != all && !self.stopping()) self.ref().tell(Do{work});
  };
  for (const Ref<Puppet>& actor : actors) actor.tell(Do{work});
  EXPECT_TRUE(eventually([&] { return visited == all; }));
  shut_down();
}

TEST_F(ByLoad, LosesNoSendThatRacesARetirement) {
  const auto actor = spawn();
  scheduler::Dispatcher& dispatcher = dispatcher_of(*system_);
  hasten_retirement(dispatcher.worker(1));
  for (int round = 0; round < 10'000; ++round) {
    force_move(dispatcher, actor, 1);
    for (int delay = 8 * (round % 256); delay > 0; --delay) static_cast<void>(platform::now());
    ASSERT_TRUE(actor.ask<Ping>().get());
  }
  EXPECT_TRUE(eventually([&] { return has_recorded(*system_, "nothing to run"); }));
}

TEST(ByCount, ShedsBackloggedActorsOnceTheThresholdIsPassed) {
  System system{Settings{.max_workers = 2, .balancing = Balancing::message_count, .overload_threshold = 100}};
  for (int count = 0; count < 4; ++count) {
    const Ring alone = make_ring(system, 1);
    for (int ball = 0; ball < 100; ++ball) alone.front().tell(Player::Ball{});
  }
  EXPECT_TRUE(eventually([&] { return has_recorded(system, "without a rest"); }));
  EXPECT_FALSE(has_recorded(system, "more work is queued"));
}

TEST(ByCount, NeedsAThreshold) { EXPECT_THROW(System{Settings{.overload_threshold = 0}}, std::invalid_argument); }

TEST(FixedPlacement, DealsActorsInTurnAndLeavesThemThere) {
  System system{Settings{.max_workers = 3, .balancing = Balancing::fixed}};
  const Ring ring = make_ring(system, 7);
  ring.front().tell(Player::Ball{});
  for (unsigned ask = 0; ask < 700; ++ask) ASSERT_EQ(ring[ask % 7].ask<Where>().get().value(), ask % 7 % 3);
}

class Beside : public SystemTest {};

TEST_F(Beside, StartsOnTheOtherActorsWorker) {
  const auto companion = system_->spawn<Player>({.beside = spawn({.worker = 1})});
  EXPECT_EQ(companion.ask<Where>().get().value(), 1);
}

TEST_F(Beside, FollowsTheOtherActor) {
  const auto anchor = spawn();
  const auto companion = system_->spawn<Player>({.beside = Address<Ping>{anchor}});
  for (const unsigned worker : {1U, 0U}) {
    EXPECT_TRUE(eventually([&] {
      force_move(dispatcher_of(*system_), anchor, worker);
      return companion.ask<Where>().get().value() == worker;
    }));
  }
}

TEST_F(Beside, AnActorThatHasEndedMeansNothing) {
  const auto anchor = spawn({.worker = 1});
  stop_and_join(anchor);
  EXPECT_EQ(system_->spawn<Player>({.beside = anchor}).ask<Where>().get().value(), 0);
}

TEST_F(Beside, IsRefusedWithAWorkerOrInAnotherSystem) {
  EXPECT_THROW(spawn({.worker = 0, .beside = spawn()}), std::invalid_argument);
  EXPECT_THROW(System{}.spawn<Player>({.beside = spawn()}), std::invalid_argument);
}

TEST(Pinning, KeepsEachWorkerOnOneCpuAndFreesAThreadThatLosesItsWorker) {
  const std::vector<unsigned> cpus = platform::allowed_cpus();
  System system{Settings{.max_workers = 3, .pin_workers = true}};
  for (unsigned worker = 0; worker < 3; ++worker) {
    const auto actor = system.spawn<Puppet>({.worker = worker});
    const std::vector own{cpus[worker % cpus.size()]};
    EXPECT_TRUE(eventually([&] { return inside(actor, [](Me) { return platform::allowed_cpus(); }) == own; }));
  }
  EXPECT_TRUE(inside(system.spawn<Puppet>(), [&](Me self) {
    self.spawn<Puppet>({.worker = Worker::current()->index()});
    return eventually([&] { return platform::allowed_cpus() == cpus; });
  }));
}

}  // namespace
}  // namespace tarry::test
