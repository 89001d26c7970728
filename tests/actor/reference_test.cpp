// Ref and Address, also where their actor or its system has gone.
#include "support/puppet.hpp"

#include <set>
#include <thread>
#include <unordered_set>

namespace tarry::test {
namespace {

class NeverDefined;
static_assert(std::is_trivially_copyable_v<Ref<NeverDefined>>);
static_assert(std::regular<Ref<NeverDefined>> && std::totally_ordered<Ref<NeverDefined>>);
static_assert(std::copyable<Self<NeverDefined>>);
static_assert(std::is_trivially_copyable_v<Address<Do, Ping>> && std::regular<Address<Do, Ping>>);
static_assert(std::is_void_v<decltype(Ref<Puppet>{}.tell(Ping{}))>);

class Server;

struct Client {
  void on(Ping /*ping*/) const { answered->set(); }
  Event* answered;
  Ref<Server> server;
};

class Server {
 public:
  Server(Self<Server> self, Event* answered) : client_{self.spawn<Client>(answered, self.ref())} {}
  void on(Ping ping) const { client_.tell(std::move(ping)); }

 private:
  Ref<Client> client_;
};

using References = SystemTest;

TEST_F(References, LetTwoActorsHoldEachOther) {
  system_->spawn<Server>(&release_).tell(Ping{});
  EXPECT_TRUE(release_.wait());
}

TEST_F(References, CompareAndHashByActor) {
  const auto a = spawn();
  const auto b = spawn();
  EXPECT_TRUE(a);
  EXPECT_EQ(a, inside(a, [](Me self) { return self.ref(); }));
  EXPECT_NE(a, b);
  EXPECT_EQ((std::set<Ref<Puppet>>{a, b, a, {}}).size(), 3);
  EXPECT_EQ((std::unordered_set<Ref<Puppet>>{a, b, a, {}}).size(), 3);
  EXPECT_EQ((std::unordered_set<Address<Ping>>{a, b, a, {}}).size(), 3);
}

template <class Reference>
void expect_nobody(const Reference& reference) {
  const Token token = make_token();
  reference.tell(Ping{token});
  EXPECT_EQ(reference.try_tell(Ping{token}), Delivery::stopped);
  EXPECT_EQ(error_of(reference.template ask<Ping>(token).get()), Errc::stopped);
  stop_and_join(reference);
  EXPECT_EQ(token.use_count(), 1);
}

TEST_F(References, ThatAreEmptyReachNobody) {
  EXPECT_FALSE(Ref<Puppet>{});
  expect_nobody(Ref<Puppet>{});
  expect_nobody(Address<Ping>{});
  expect_nobody(Address<Ping>{Address<Do, Ping>{}});
}

TEST_F(References, AreSafeAfterTheirSystemHasGone) {
  const auto actor = spawn();
  shut_down();
  expect_nobody(actor);
  expect_nobody(Address<Ping>{actor});
}

TEST_F(References, TryTellSaysWhetherTheActorRuns) {
  const auto actor = spawn();
  EXPECT_EQ(actor.try_tell(Ping{}), Delivery::queued);
  const Delivery while_stopping = inside(actor, [](Me self) {
    self.stop();
    return self.ref().try_tell(Ping{});
  });
  EXPECT_EQ(while_stopping, Delivery::stopped);
  actor.join();
  EXPECT_EQ(system_->dead_letters(), 1);
}

TEST_F(References, NarrowToAnySubsetInAnyOrder) {
  const auto actor = spawn();
  const Address<Ping, Do> wide = actor;
  const Address<Do, Ping> reordered = wide;
  const Address<Do> narrow = reordered;
  int handled = 0;
  const Action count = [&](Me) { ++handled; };
  wide.tell(Do{count});
  EXPECT_EQ(reordered.try_tell(Do{count}), Delivery::queued);
  EXPECT_TRUE(narrow.ask<Do>(count).get());
  EXPECT_EQ(handled, 3);
  EXPECT_EQ(narrow, actor);
  stop_and_join(narrow);
  expect_nobody(actor);
}

TEST_F(References, ThatAreStaleNeverReachTheNextUserOfTheCell) {
  constexpr std::size_t count = 1000;
  const auto brood = [](Me self) {
    std::vector<Ref<Puppet>> children(count);
    for (auto& child : children) child = self.spawn<Puppet>(SpawnOptions{.worker = 0});
    return children;
  };
  const auto parent = spawn({.worker = 0});
  const auto stale = inside(parent, brood);
  for (const auto& child : stale) stop_and_join(child);
  const auto fresh = inside(parent, brood);

  const auto disturb = [&] {
    for (const auto& child : stale) {
      child.tell(Do{[](Me) { ADD_FAILURE() << "a stranger handled it"; }});
      child.stop();
    }
  };
  disturb();
  parent.ask<Do>([&](Me) { disturb(); }).get().value();
  for (const auto& child : fresh) EXPECT_TRUE(child.ask<Ping>().get());
  EXPECT_EQ(system_->dead_letters(), 2 * count);
}

using Systems = SystemTest;

TEST_F(Systems, TalkToEachOtherAndKeepTheirOwnNamesAndCounts) {
  System other{Settings{.log = log_.sink()}};
  const auto here = spawn({.name = "a"});
  const auto there = other.spawn<Puppet>(SpawnOptions{.name = "a"});
  EXPECT_NE(here, there);
  here.tell(Do{[&](Me) { there.tell(Do{[&](Me) { release_.set(); }}); }});
  EXPECT_TRUE(release_.wait());

  stop_and_join(there);
  here.ask<Do>([&](Me) { there.tell(Ping{}); }).get().value();
  EXPECT_EQ(other.dead_letters(), 1);
  EXPECT_EQ(system_->dead_letters(), 0);
}

TEST_F(Systems, OwnTheActorsThatAnothersHandlerStartsInThem) {
  System other;
  const auto guest = inside(spawn(), [&](Me) { return other.spawn<Puppet>(); });
  shut_down();
  EXPECT_TRUE(guest.ask<Ping>().get());
}

TEST_F(Systems, MayEndWhileAnotherThreadAsks) {
  for (int round = 0; round < 200; ++round) {
    std::atomic<bool> started{false};
    std::jthread asker;
    System brief{Settings{.max_workers = 2, .log = log_.sink()}};
    const auto actor = brief.spawn<Puppet>(SpawnOptions{.worker = round % 2});
    asker = std::jthread{[&, actor] {
      started = true;
      for (int ask = 0; ask < 20; ++ask) {
        EXPECT_EQ(error_of(actor.ask<Ping>(token_).get()).value_or(Errc::stopped), Errc::stopped);
      }
    }};
    while (!started) std::this_thread::yield();
  }
  EXPECT_EQ(token_.use_count(), 1);
}

}  // namespace
}  // namespace tarry::test
