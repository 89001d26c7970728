// Exclusion, causal order, dead letters, and what a message may be.
#include "support/migration.hpp"
#include "support/puppet.hpp"

#include <numeric>
#include <random>
#include <thread>

namespace tarry::test {
namespace {

using namespace std::chrono_literals;
using scheduler::Worker;

enum class Moves { donated, forced };

constexpr unsigned member_count = 12;
constexpr unsigned baton_count = 8;
constexpr unsigned hops_each = 1'500;

// The members pass batons at random. Before each pass, the holder tells a random member the number of the hop. Those
// notes come from different senders, and only causal order keeps a baton's notes in sequence.
template <Moves How>
class Member {
 public:
  struct Club {
    std::array<Ref<Member>, member_count> members;
    std::atomic<unsigned> notes{0};
    std::atomic<unsigned> overtaken{0};
    std::atomic<unsigned> overlaps{0};
    std::atomic<unsigned> moves{0};
  };
  struct Note {
    unsigned baton;
    unsigned hop;
  };
  struct Baton : Note {};

  Member(Club* club, unsigned seed) : club_{*club}, random_{seed} {}

  ~Member() { club_.notes += notes_; }

  void on(Note note) {
    begin();
    if (std::exchange(last_hop_.at(note.baton), note.hop) >= note.hop) ++club_.overtaken;
    ++notes_;
    end();
  }

  void on(Baton baton) {
    begin();
    ++baton.hop;
    anyone().tell(Note{baton});
    if (baton.hop < hops_each) anyone().tell(baton);
    if (How == Moves::donated) compute_for(15us);
    if (How == Moves::forced && random_() % 8 == 0) Worker::current()->request(evict);
    end();
  }

 private:
  Ref<Member> anyone() { return club_.members.at(random_() % member_count); }

  // Relaxed, so that ThreadSanitizer sees only the runtime's own ordering between handlers.
  void begin() {
    if (busy_.exchange(true, std::memory_order_relaxed)) ++club_.overlaps;
    if (std::exchange(worker_, Worker::current()) != Worker::current()) {
      club_.moves.fetch_add(1, std::memory_order_relaxed);
    }
  }
  void end() { busy_.store(false, std::memory_order_relaxed); }

  Club& club_;
  std::minstd_rand random_;
  std::array<unsigned, baton_count + 1> last_hop_{};
  unsigned notes_ = 0;
  std::atomic<bool> busy_{false};
  const Worker* worker_ = Worker::current();
};

class Order : public WorkersTest {
 protected:
  template <Moves How>
  void pass_batons() {
    using Actor = Member<How>;
    typename Actor::Club club;
    for (unsigned index = 0; index < member_count; ++index) {
      club.members.at(index) = system_->spawn<Actor>(&club, index + 1);
    }
    for (unsigned baton = 0; baton < baton_count; ++baton) {
      club.members.at(baton).tell(typename Actor::Baton{{baton, 0}});
    }
    for (unsigned hop = 1; hop <= hops_each; ++hop) {
      club.members.at(hop % member_count).tell(typename Actor::Note{baton_count, hop});
      std::this_thread::yield();
    }
    shut_down();
    EXPECT_EQ(club.overlaps, 0);
    EXPECT_EQ(club.overtaken, 0);
    EXPECT_EQ(club.notes, (baton_count + 1) * hops_each);
    EXPECT_EQ(club.moves > 0, GetParam() > 1);
  }
};
INSTANTIATE_TEST_SUITE_P(Workers, Order, worker_counts(), testing::PrintToStringParamName());

TEST_P(Order, HoldsThroughDonation) { pass_batons<Moves::donated>(); }
TEST_P(Order, HoldsThroughForcedMigration) { pass_batons<Moves::forced>(); }

TEST_P(Order, ALocalSendDoesNotOvertakeAnEarlierOneFromOutside) {
  const auto receiver = spawn({.worker = 0});
  const auto neighbour = spawn({.worker = 0});
  Record<int> arrivals;
  Event entered;
  neighbour.tell(Do{[&](Me) {
    entered.set();
    release_.wait();
    receiver.tell(Do{[&](Me) { arrivals.add(2); }});
  }});
  EXPECT_TRUE(entered.wait());
  receiver.tell(Do{[&](Me) { arrivals.add(1); }});
  release_.set();
  shut_down();
  EXPECT_EQ(arrivals.values(), (std::vector{1, 2}));
}

TEST_P(Order, MailThatRacesAStopIsHandledOrCountedAndDestroyedOnce) {
  constexpr unsigned rounds = 200;
  constexpr unsigned sends = 50;
  std::atomic<unsigned> handled{0};
  const auto flood = [&](Ref<Puppet> victim) {
    for (unsigned send = 0; send < sends; ++send) victim.tell(Do{[&, token = token_](Me) { ++handled; }});
  };
  const auto sender = spawn({.worker = GetParam() - 1});
  for (unsigned round = 0; round < rounds; ++round) {
    const auto victim = spawn();
    auto sent = sender.ask<Do>([&](Me) { flood(victim); });
    victim.stop();
    flood(victim);
    sent.get().value();
    victim.join();
  }
  EXPECT_EQ(handled + system_->dead_letters(), 2 * rounds * sends);
  shut_down();
  EXPECT_EQ(token_.use_count(), 1);
}

using DeadLetters = SystemTest;

TEST_F(DeadLetters, AreCountedLoggedAndDestroyed) {
  const auto actor = spawn();
  stop_and_join(actor);
  actor.tell(Ping{token_});
  EXPECT_EQ(system_->dead_letters(), 1);
  EXPECT_EQ(log_.count({"dead letter", "Ping", "Puppet"}), 1);
  EXPECT_EQ(token_.use_count(), 1);
}

TEST_F(DeadLetters, AreAllCountedButFewAreLogged) {
  const auto actor = spawn();
  block(actor, release_);
  actor.stop();
  for (int send = 0; send < 1000; ++send) actor.tell(Ping{token_});
  release_.set();
  actor.join();
  EXPECT_EQ(system_->dead_letters(), 1000);
  EXPECT_EQ(log_.count({"dead letter"}), 10);
  EXPECT_EQ(log_.count({"only counted"}), 1);
  EXPECT_EQ(token_.use_count(), 1);
}

TEST_F(DeadLetters, DoNotIncludeStopsAndJoins) {
  const auto actor = spawn();
  stop_and_join(actor);
  stop_and_join(actor);
  EXPECT_EQ(system_->dead_letters(), 0);
}

TEST_F(DeadLetters, ToAnEmptyReferenceCountInTheSendersSystem) {
  spawn().ask<Do>([](Me) { Ref<Puppet>{}.tell(Ping{}); }).get().value();
  EXPECT_EQ(system_->dead_letters(), 1);
}

TEST(LogSinks, MaySendDeadLettersAndThrow) {
  Ref<Puppet> dead;
  System system{Settings{.log = [&](LogLevel, std::string_view) {
    dead.tell(Ping{});
    throw std::runtime_error{"sink"};
  }}};
  dead = system.spawn<Puppet>();
  stop_and_join(dead);
  dead.tell(Ping{});
  EXPECT_EQ(system.dead_letters(), 11);  // One for each line that was logged, and the first.
}

bool is_aligned(const void* address, std::size_t alignment) {
  const volatile auto bits = reinterpret_cast<std::uintptr_t>(address);  // Or the compiler assumes the answer.
  return bits % alignment == 0;
}

struct Empty {
  using Reply = int;
};
struct MoveOnly {
  using Reply = std::unique_ptr<int>;
  std::unique_ptr<int> value;
};
template <std::size_t Alignment>
struct alignas(Alignment) Aligned {
  using Reply = bool;
};
struct Huge {
  using Reply = long;
  std::array<unsigned char, std::size_t{1} << 20> bytes;
};
struct KnowsItsAddress {
  using Reply = bool;
  KnowsItsAddress() = default;
  KnowsItsAddress(KnowsItsAddress&& /*other*/) noexcept {}
  const KnowsItsAddress* address = this;
};
struct ThrowsWhenCopied {
  ThrowsWhenCopied() = default;
  ThrowsWhenCopied(const ThrowsWhenCopied& /*other*/) { throw std::runtime_error{"copy"}; }
};

template <std::size_t ActorAlignment>
struct alignas(ActorAlignment) Inspector {
  int on(Empty /*message*/) { return ++empties; }
  std::unique_ptr<int> on(MoveOnly message) { return std::move(message.value); }
  long on(const Huge& message) { return std::accumulate(message.bytes.begin(), message.bytes.end(), 0L); }
  bool on(const KnowsItsAddress& message) { return message.address == &message; }
  void on(const ThrowsWhenCopied& /*message*/) {}
  template <std::size_t Alignment>
  bool on(const Aligned<Alignment>& message) {
    return is_aligned(&message, Alignment) && is_aligned(this, ActorAlignment);
  }

  int empties = 0;
};

class Messages : public SystemTest {
 protected:
  Ref<Inspector<8>> inspector_ = system_->spawn<Inspector<8>>();
};

TEST_F(Messages, MayBeEmpty) {
  inspector_.tell(Empty{});
  EXPECT_EQ(inspector_.ask<Empty>().get().value(), 2);
}

TEST_F(Messages, AndRepliesMayBeMoveOnly) {
  inspector_.tell(MoveOnly{std::make_unique<int>(1)});
  EXPECT_EQ(*inspector_.ask<MoveOnly>(std::make_unique<int>(7)).get().value(), 7);
}

TEST_F(Messages, MayBeAMebibyte) {
  const auto huge = std::make_unique<Huge>();
  huge->bytes.fill(3);
  inspector_.tell(*huge);
  EXPECT_EQ(inspector_.ask<Huge>(*huge).get().value(), 3L << 20);
}

TEST_F(Messages, AreMovedWithTheirConstructor) {
  EXPECT_TRUE(inspector_.ask<KnowsItsAddress>(KnowsItsAddress{}).get().value());
}

TEST_F(Messages, ThatCannotBeBuiltThrowToTheSender) {
  EXPECT_THROW(inspector_.tell(ThrowsWhenCopied{}), std::runtime_error);
  EXPECT_EQ(inspector_.ask<Empty>().get().value(), 1);
}

TEST_F(Messages, AndActorsMayBeOverAligned) {
  for (int count = 0; count < 20; ++count) {
    EXPECT_TRUE(system_->spawn<Inspector<64>>().ask<Aligned<32>>().get().value());
    EXPECT_TRUE(system_->spawn<Inspector<256>>().ask<Aligned<4096>>().get().value());
    EXPECT_TRUE(system_->spawn<Inspector<32768>>().ask<Aligned<32768>>().get().value());
  }
}

}  // namespace
}  // namespace tarry::test
