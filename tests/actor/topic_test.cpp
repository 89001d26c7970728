#include "actor/topics.hpp"
#include "support/puppet.hpp"

#include <gmock/gmock.h>

#include <thread>

namespace tarry::test {
namespace {

using testing::ElementsAre;
using testing::EndsWith;

template <class M>
struct Listener {
  explicit Listener(Record<M>* record) : heard{record} {}
  void on(M message) const { heard->add(std::move(message)); }

  Record<M>* heard;
};

class Topics : public SystemTest {
 protected:
  ~Topics() override { shut_down(); }

  Ref<Listener<int>> listener() { return system_->spawn<Listener<int>>(&heard_); }

  Ref<Listener<DeadLetter>> listen_for_dead_letters() {
    const auto actor = system_->spawn<Listener<DeadLetter>>(&dead_);
    system_->events<DeadLetter>().subscribe(actor);
    return actor;
  }

  Record<int> heard_;
  Record<DeadLetter> dead_;
  Topic<int> topic_;
};

TEST_F(Topics, ReachEachSubscriberOnceAndInOrder) {
  Record<int> also_heard;
  const auto twice = listener();
  topic_.publish(0);
  topic_.subscribe(twice);
  topic_.subscribe(twice);
  topic_.publish(1);
  Topic<int>{topic_}.subscribe(system_->spawn<Listener<int>>(&also_heard));
  EXPECT_EQ(topic_.subscribers(), 2);
  twice.tell(2);
  topic_.publish(3);
  topic_.unsubscribe(twice);
  topic_.publish(4);
  shut_down();
  EXPECT_THAT(heard_.values(), ElementsAre(1, 2, 3));
  EXPECT_THAT(also_heard.values(), ElementsAre(3, 4));
}

TEST_F(Topics, DropStoppedSubscribersWithoutDeadLetters) {
  const auto gone = listener();
  topic_.subscribe(gone);
  topic_.subscribe(listener());
  topic_.subscribe({});
  topic_.publish(1);
  stop_and_join(gone);
  topic_.publish(2);
  ASSERT_TRUE(heard_.wait_for(3));
  EXPECT_EQ(topic_.subscribers(), 1);
  EXPECT_EQ(system_->dead_letters(), 0);
}

TEST_F(Topics, ForgetTheStoppedAlthoughNobodyPublishes) {
  const detail::Channel channel;
  for (int round = 0; round < 200; ++round) {
    const auto actor = listener();
    Topic<int>{channel}.subscribe(actor);
    stop_and_join(actor);
  }
  EXPECT_LE(channel.footprint(), 20);
}

TEST_F(Topics, AreSharedByTypeAndName) {
  system_->topic<int>("a").subscribe(listener());
  for (int other = 0; other < 100; ++other) system_->topic<int>(std::to_string(other)).publish(0);
  system_->topic<long>("a").publish(0);
  system_->events<int>().publish(0);
  System{}.topic<int>("a").publish(0);
  inside(spawn(), [](Me self) { return self.topic<int>("a"); }).publish(1);
  shut_down();
  EXPECT_THAT(heard_.values(), ElementsAre(1));
}

TEST_F(Topics, ThatAreUnusedDoNotPileUp) {
  detail::Topics topics;
  const auto named = [&](const std::string& name) { return Topic<int>{topics.find_or_add(nullptr, name)}; };
  const Topic<int> held = named("held");
  for (int round = 0; round < 200; ++round) {
    const auto actor = listener();
    named(std::to_string(round)).subscribe(actor);
    stop_and_join(actor);
  }
  EXPECT_LE(topics.footprint(), 20);
  held.subscribe(listener());
  EXPECT_EQ(named("held").subscribers(), 1);
}

TEST_F(Topics, LoseNothingWhileOthersComeAndGo) {
  constexpr int count = 2000;
  Record<int> ignored;
  topic_.subscribe(listener());
  std::thread churn{[&] {
    for (int round = 0; round < 200; ++round) {
      const auto actor = system_->spawn<Listener<int>>(&ignored);
      topic_.subscribe(actor);
      round % 2 == 0 ? actor.stop() : topic_.unsubscribe(actor);
    }
  }};
  for (int number = 0; number < count; ++number) topic_.publish(number);
  churn.join();
  shut_down();
  EXPECT_EQ(heard_.values().size(), count);
  EXPECT_TRUE(std::ranges::is_sorted(heard_.values()));
}

TEST_F(Topics, OutliveTheirSystem) {
  const Topic<int> events = system_->events<int>();
  events.subscribe(listener());
  shut_down();
  events.publish(1);
  EXPECT_EQ(events.subscribers(), 0);
}

TEST_F(Topics, CarryDeadLettersWithTheirReasons) {
  listen_for_dead_letters();
  const auto gone = spawn();
  stop_and_join(gone);
  gone.tell(Ping{});
  const auto puppet = spawn();
  puppet.tell(Do{[](Me) { Ref<Puppet>{}.tell(Ping{}); }});
  block(puppet, release_);
  static_cast<void>(puppet.ask<Ping>());
  release_.set();
  ASSERT_TRUE(dead_.wait_for(3));
  const std::vector<DeadLetter> letters = dead_.values();
  EXPECT_THAT(std::string{letters[0].message}, EndsWith("Ping"));
  EXPECT_THAT(std::string{letters[0].actor}, EndsWith("Puppet"));
  EXPECT_EQ(letters[0].recipient, gone);
  EXPECT_EQ(letters[0].reason, DeadLetter::Reason::stopped);
  EXPECT_EQ(letters[1].reason, DeadLetter::Reason::empty_reference);
  EXPECT_EQ(letters[2].reason, DeadLetter::Reason::late_reply);
}

TEST_F(Topics, MakeNoEventOfAnUndeliveredEvent) {
  listen_for_dead_letters();
  const auto gone = listen_for_dead_letters();
  stop_and_join(gone);
  gone.tell(DeadLetter{});
  EXPECT_EQ(system_->dead_letters(), 1);
  shut_down();
  EXPECT_TRUE(dead_.values().empty());
}

}  // namespace
}  // namespace tarry::test
