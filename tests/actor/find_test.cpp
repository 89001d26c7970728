#include "support/puppet.hpp"

#include <thread>

namespace tarry::test {
namespace {

using Find = SystemTest;

struct Stranger {};

Ref<Puppet> spawn_child(Ref<Puppet> parent, const std::string& name) {
  return inside(parent, [&](Me self) { return self.spawn<Puppet>(SpawnOptions{.name = name}); });
}

TEST_F(Find, FollowsAPathFromInsideAndOutside) {
  const auto parent = spawn({.name = "parent"});
  const auto child = spawn_child(parent, "child");
  EXPECT_EQ(system_->find<Puppet>("/parent"), parent);
  EXPECT_EQ(system_->find<Puppet>("/parent/child"), child);
  EXPECT_EQ(inside(child, [](Me self) { return self.find<Puppet>(self.path()); }), child);
}

TEST_F(Find, ChecksTheClassIfGivenOne) {
  const auto actor = spawn({.name = "a"});
  EXPECT_FALSE(system_->find<Stranger>("/a"));
  EXPECT_EQ(system_->find("/a"), actor);
}

TEST_F(Find, GivesNothingForAnyOtherPath) {
  spawn_child(spawn({.name = "a"}), "b");
  spawn_child(spawn(), "c");
  for (const char* path : {"", "/", "a", "a/b", "/b", "/c", "/a/", "//a", "/a//b", "/a/b/c", "/ab"}) {
    EXPECT_FALSE(system_->find(path)) << path;
  }
}

TEST_F(Find, FollowsANameToItsNextHolder) {
  stop_and_join(spawn({.name = "a"}));
  EXPECT_FALSE(system_->find("/a"));
  const auto next = spawn({.name = "a"});
  EXPECT_EQ(system_->find("/a"), next);
}

TEST_F(Find, GivesOnlyActorsThatCanTakeMail) {
  constexpr int count = 300;
  const std::jthread spawner{[&] {
    for (int number = 0; number < count; ++number) spawn({.name = std::to_string(number)});
  }};
  for (int number = 0; number < count; std::this_thread::yield()) {
    if (const auto found = system_->find<Puppet>("/" + std::to_string(number))) {
      EXPECT_EQ(found->try_tell(Ping{}), Delivery::queued);
      ++number;
    }
  }
}

TEST_F(Find, OnASelfThrowsOutsideItsActor) {
  const Me escaped = inside(spawn(), [](Me self) { return self; });
  EXPECT_THROW(static_cast<void>(escaped.find("/a")), std::logic_error);
}

}  // namespace
}  // namespace tarry::test
