// How actors start, are named, fail and end.
#include "support/puppet.hpp"

#include <thread>

namespace tarry::test {
namespace {

std::string path(Me self) { return self.path(); }

using Start = SystemTest;

TEST_F(Start, HappensOnAWorkerAndEarlyMailWaits) {
  Story story;
  const auto actor = spawn({}, [&, outsider = std::this_thread::get_id()](Me) {
    EXPECT_NE(std::this_thread::get_id(), outsider);
    release_.wait();
    story.add("constructed");
  });
  actor.tell(Do{say(story, "mail")});
  release_.set();
  shut_down();
  EXPECT_EQ(story.values(), (Lines{"constructed", "mail"}));
}

TEST_F(Start, MovesTheArguments) {
  struct Get {
    using Reply = int;
  };
  struct Keeper {
    int on(Get /*message*/) const { return *value; }
    std::unique_ptr<int> value;
  };
  EXPECT_EQ(system_->spawn<Keeper>(std::make_unique<int>(7)).ask<Get>().get().value(), 7);
}

TEST_F(Start, RefusesBadOptionsAndFreesTheArguments) {
  EXPECT_THROW(spawn({.name = "a/b"}, [token = token_](Me) {}), std::invalid_argument);
  EXPECT_THROW(spawn({.name = "a", .worker = 2}, [token = token_](Me) {}), std::invalid_argument);
  EXPECT_EQ(token_.use_count(), 1);
  EXPECT_NO_THROW(spawn({.name = "a"}));
}

TEST_F(Start, OfAChildNeedsItsParentsTurn) {
  const Me self = inside(spawn(), [](Me me) { return me; });
  EXPECT_THROW(self.spawn<Puppet>(), std::logic_error);
  EXPECT_THROW(path(self), std::logic_error);
}

TEST(Settings, AreChecked) {
  EXPECT_THROW(System{Settings{.throughput = 0}}, std::invalid_argument);
  EXPECT_THROW(System{Settings{.max_workers = ~0U}}, std::invalid_argument);
  EXPECT_EQ(System{Settings{.max_workers = 3}}.max_workers(), 3);
}

using Names = SystemTest;

TEST_F(Names, MakePaths) {
  const auto child = inside(spawn({.name = "parent"}), [](Me self) { return self.spawn<Puppet>(SpawnOptions{"é 1"}); });
  const auto unnamed = inside(child, [](Me self) { return self.spawn<Puppet>(); });
  EXPECT_EQ(inside(child, path), "/parent/é 1");
  EXPECT_EQ(inside(unnamed, path), "/parent/é 1/$" + std::to_string(unnamed.id()));
}

TEST_F(Names, AreUniqueAmongSiblingsOnly) {
  const auto parent = spawn({.name = "a"});
  EXPECT_THROW(spawn({.name = "a"}), std::invalid_argument);
  const Action spawn_a = [](Me self) { self.spawn<Puppet>(SpawnOptions{.name = "a"}); };
  EXPECT_TRUE(parent.ask<Do>(spawn_a).get());
  EXPECT_TRUE(spawn().ask<Do>(spawn_a).get());
  EXPECT_EQ(error_of(parent.ask<Do>(spawn_a).get()), Errc::handler_failed);
}

TEST_F(Names, AreFreeOnceJoinReturns) {
  for (int round = 0; round < 5000; ++round) {
    std::atomic<bool> destroyed{false};
    const auto actor = spawn({.name = "a"}, {}, [&](Me) { destroyed = true; });
    actor.stop();
    while (!destroyed) std::this_thread::yield();  // So that join() races the burial.
    actor.join();
  }
  EXPECT_NO_THROW(spawn({.name = "a"}));
}

using Stop = SystemTest;

TEST_F(Stop, QueuesBehindMailAndJoinSeesTheDestructorsWork) {
  int handled = 0;
  int at_the_end = 0;
  const auto actor = spawn({}, {}, [&](Me) { at_the_end = handled; });
  for (int send = 0; send < 1000; ++send) actor.tell(Do{[&](Me) { ++handled; }});
  stop_and_join(actor);
  EXPECT_EQ(at_the_end, 1000);
}

TEST_F(Stop, BySelfTakesEffectAfterTheHandler) {
  Story story;
  const auto actor = spawn({}, {}, say(story, "destroyed"));
  block(actor, release_);
  actor.tell(Do{[&](Me self) {
    self.stop();
    story.add("rest of the handler");
  }});
  actor.tell(Do{say(story, "later mail")});
  release_.set();
  actor.join();
  EXPECT_EQ(story.values(), (Lines{"rest of the handler", "destroyed"}));
  EXPECT_EQ(system_->dead_letters(), 1);
}

TEST_F(Stop, WorksInAConstructor) {
  Story story;
  spawn({}, [](Me self) { self.stop(); }, say(story, "destroyed")).join();
  EXPECT_EQ(story.values(), Lines{"destroyed"});
}

TEST_F(Stop, ReleasesEveryJoiner) {
  int destroyed = 0;
  const auto actor = spawn({}, {}, [&](Me) { ++destroyed; });
  std::array<std::jthread, 4> joiners;
  for (std::jthread& joiner : joiners) {
    joiner = std::jthread{[&] {
      actor.join();
      EXPECT_EQ(destroyed, 1);
    }};
  }
  actor.stop();
}

TEST_F(Stop, CannotBeJoinedInAHandler) {
  const auto other = spawn();
  EXPECT_TRUE(spawn().ask<Do>([&](Me) { EXPECT_THROW(other.join(), std::logic_error); }).get());
}

using Failure = SystemTest;

TEST_F(Failure, InAHandlerIsLoggedAndStopsOnlyThatActor) {
  Story story;
  const auto parent = spawn({.name = "bank"}, {}, {});
  const auto child = inside(parent, [&](Me self) {
    return self.spawn<Puppet>(SpawnOptions{"account"}, say(story, "constructed"), say(story, "destroyed"));
  });
  child.tell(Do{fail});
  EXPECT_EQ(error_of(child.ask<Ping>().get()), Errc::stopped);
  child.join();
  EXPECT_EQ(story.values(), (Lines{"constructed", "destroyed"}));
  EXPECT_EQ(log_.count({"/bank/account", "Do", "broken"}), 1);
  EXPECT_TRUE(parent.ask<Ping>().get());
}

TEST_F(Failure, InAConstructorStopsItsChildrenAndRunsNoDestructor) {
  Story story;
  const Action start = [&, token = token_](Me self) {
    self.spawn<Puppet>(Action{}, say(story, "child destroyed"));
    fail(self);
  };
  const auto actor = spawn({.name = "a"}, start, say(story, "parent destroyed"));
  EXPECT_EQ(error_of(actor.ask<Ping>().get()), Errc::stopped);
  actor.join();
  EXPECT_EQ(story.values(), Lines{"child destroyed"});
  EXPECT_EQ(log_.count({"/a", "constructor", "broken"}), 1);
  EXPECT_EQ(token_.use_count(), 2);
}

TEST_F(Failure, InADestructorIsLoggedAndTheActorEnds) {
  stop_and_join(spawn({.name = "a"}, {}, fail));
  EXPECT_EQ(log_.count({"/a", "destructor", "broken"}), 1);
}

struct Census {
  Event complete;
  std::atomic<int> unborn;
  std::atomic<int> living{0};
  std::atomic<int> orphans{0};
};

class Branch {
 public:
  Branch(Self<Branch> self, Census* census, std::atomic<int>* siblings, int depth, int width)
      : census_{*census}, siblings_{*siblings}, children_{depth > 0 ? width : 0} {
    for (int child = children_; child > 0; --child) self.spawn<Branch>(census, &children_, depth - 1, width);
    ++census_.living;
    if (--census_.unborn == 0) census_.complete.set();
  }

  ~Branch() {
    census_.orphans += children_;
    --siblings_;
    --census_.living;
  }

 private:
  Census& census_;
  std::atomic<int>& siblings_;
  std::atomic<int> children_;
};

class Family : public WorkersTest {
 protected:
  void grow_and_fell(int depth, int width, int size) {
    Census census{.unborn = size};
    std::atomic<int> roots{1};
    const auto root = system_->spawn<Branch>(&census, &roots, depth, width);
    EXPECT_TRUE(census.complete.wait());
    EXPECT_EQ(census.living, size);
    stop_and_join(root);
    EXPECT_EQ(census.living, 0);
    EXPECT_EQ(census.orphans, 0);
  }
};
INSTANTIATE_TEST_SUITE_P(Workers, Family, worker_counts(), testing::PrintToStringParamName());

TEST_P(Family, MayBeDeep) { grow_and_fell(100'000, 1, 100'001); }
TEST_P(Family, MayBeWide) { grow_and_fell(1, 100'000, 100'001); }
TEST_P(Family, MayBeBushy) { grow_and_fell(4, 10, 11'111); }

TEST_P(Family, ChildrenFinishTheirMailBeforeTheParentEnds) {
  int handled = 0;
  int seen_by_parent = 0;
  const Action start = [&](Me self) {
    const auto child = self.spawn<Puppet>(SpawnOptions{.worker = GetParam() - 1});
    for (int send = 0; send < 1000; ++send) child.tell(Do{[&](Me) { ++handled; }});
    self.stop();
  };
  spawn({}, start, [&](Me) { seen_by_parent = handled; }).join();
  EXPECT_EQ(seen_by_parent, 1000);
  EXPECT_EQ(system_->dead_letters(), 0);
}

TEST_P(Family, AChildMadeByADestructorEndsBeforeJoinReturns) {
  Story story;
  stop_and_join(spawn({}, {}, [&](Me self) { self.spawn<Puppet>(say(story, "born"), say(story, "destroyed")); }));
  EXPECT_EQ(story.values(), (Lines{"born", "destroyed"}));
}

using Shutdown = WorkersTest;
INSTANTIATE_TEST_SUITE_P(Workers, Shutdown, worker_counts(), testing::PrintToStringParamName());

TEST_P(Shutdown, WaitsForWorkThatWorkCreates) {
  const std::array players{spawn({.worker = 0}), spawn({.worker = GetParam() - 1})};
  int hits = 0;
  Action hit = [&](Me) {
    if (++hits < 2000) players.at(hits % 2).tell(Do{hit});
  };
  players[0].tell(Do{hit});
  shut_down();
  EXPECT_EQ(hits, 2000);
  EXPECT_EQ(log_.troubles(), std::vector<std::string>{});
}

TEST_P(Shutdown, StopsChildrenBeforeParents) {
  Story story;
  spawn({}, [&](Me self) { self.spawn<Puppet>(Action{}, say(story, "child")); }, say(story, "parent"));
  shut_down();
  EXPECT_EQ(story.values(), (Lines{"child", "parent"}));
}

TEST_P(Shutdown, EndsActorsThatDestructorsStart) {
  Story story;
  spawn({}, {}, [&, &system = *system_](Me) { system.spawn<Puppet>(say(story, "born"), say(story, "destroyed")); });
  shut_down();
  EXPECT_EQ(story.values(), (Lines{"born", "destroyed"}));
}

TEST_P(Shutdown, IsSeenByASelfSender) {
  const auto actor = spawn();
  const Me self = inside(actor, [](Me me) { return me; });
  EXPECT_FALSE(self.stopping());
  Action again = [&](Me me) {
    if (!me.stopping()) me.ref().tell(Do{again});
  };
  actor.tell(Do{again});
  shut_down();
  EXPECT_TRUE(self.stopping());
}

}  // namespace
}  // namespace tarry::test
