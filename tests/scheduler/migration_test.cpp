// The promises, while a thread moves actors and drains workers at random, and handlers stall.
#include "support/migration.hpp"

#include <random>
#include <thread>

namespace tarry::test {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t members = 12;

// What the members share. A slot of `heard` belongs to the member of that index, and is plain so that a race shows.
struct Board {
  std::array<int, members> sent{};  // The last number that was told to each. It goes with the baton.
  std::array<int, members> heard{};
  std::array<Ref<class Member>, members> refs;
  std::atomic<int> faults{0};
  std::atomic<bool> enough{false};
  Event dropped;
};

class Member {
 public:
  struct Number {
    int value;
    Token token;
  };
  struct Baton {};
  struct Fail {
    using Reply = void;
  };
  struct Echo {
    using Reply = int;
    int value;
  };

  Member(Board* board, std::size_t index, Token token) : board_{board}, index_{index}, token_{std::move(token)} {}

  void on(const Number& number) {
    const Turn turn{*this};
    board_->faults += number.value != ++board_->heard[index_] ? 1 : 0;
  }

  // Whoever has the baton numbers its messages on from the last holder's, so only causal order keeps them in sequence.
  void on(Baton baton) {
    const Turn turn{*this};
    if (board_->enough) return board_->dropped.set();
    for (int count = 0; count < 4; ++count) {
      const std::size_t to = random_() % members;
      board_->refs[to].tell(Number{++board_->sent[to], token_});
    }
    const auto draw = random_() % 500;
    if (draw == 0) std::this_thread::sleep_for(3ms);
    if (draw == 1) compute_for(3ms);
    board_->refs[random_() % members].tell(baton);
  }

  static void on(Fail /*fail*/) { throw std::runtime_error{"asked to"}; }

  int on(Echo echo) {
    const Turn turn{*this};
    return echo.value;
  }

 private:
  struct Turn {
    explicit Turn(Member& owner) : member{owner} { member.board_->faults += std::exchange(member.busy_, true) ? 1 : 0; }
    ~Turn() { member.busy_ = false; }
    Member& member;
  };

  Board* board_;
  std::size_t index_;
  Token token_;
  std::minstd_rand random_{index_ + 1};
  bool busy_ = false;
};

class RandomMigration : public WorkersTest {
 protected:
  ~RandomMigration() override { shut_down(); }

  void shuffle(const AnyRef& actor) {
    const auto worker = static_cast<unsigned>(random_() % GetParam());
    if (worker != 0 && random_() % 16 == 0) {
      const policy::Drain drain{worker, static_cast<unsigned>(random_() % worker)};
      dispatcher_.balancer().carry_out({.motive = policy::Motive::chatter, .drains = {drain}});
    } else {
      force_move(dispatcher_, actor, worker);
    }
  }

  // Notes which kinds of decision are in the log, before they scroll out of it.
  bool has_seen(SchedulerAction action) {
    for (const SchedulerEvent& event : system_->scheduler_events()) seen_ |= 1U << static_cast<unsigned>(event.action);
    return (seen_ & (1U << static_cast<unsigned>(action))) != 0;
  }

  scheduler::Dispatcher& dispatcher_ = dispatcher_of(*system_);
  std::minstd_rand random_{GetParam()};
  unsigned seen_ = 0;
  Board board_;
};

INSTANTIATE_TEST_SUITE_P(Workers, RandomMigration, worker_counts(), testing::PrintToStringParamName());

// Promises 1, 2, 4, 5 and 7 while it lasts, and 3 and 6 after it.
TEST_P(RandomMigration, KeepsEveryPromise) {
  for (std::size_t index = 0; index < members; ++index) {
    board_.refs[index] = system_->spawn<Member>(&board_, index, token_);
  }
  board_.refs[0].tell(Member::Baton{});
  ASSERT_TRUE(eventually([&, rounds = 0]() mutable {
    for (int ask = 0; ask < 50; ++ask) {
      const Ref<Member> member = board_.refs[random_() % members];
      auto failure = member.ask<Member::Fail>();
      shuffle(member);
      auto echo = member.ask<Member::Echo>(ask);
      shuffle(board_.refs[random_() % members]);
      EXPECT_EQ(error_of(failure.get()), Errc::handler_failed);
      EXPECT_EQ(echo.get().value(), ask);
    }
    return has_seen(SchedulerAction::takeover) && (GetParam() == 1 || has_seen(SchedulerAction::move)) &&
           ++rounds >= 20;
  }));
  board_.enough = true;
  ASSERT_TRUE(board_.dropped.wait());
  EXPECT_TRUE(dispatcher_.wait_until_quiet(platform::now() + 30s));
  EXPECT_EQ(system_->dead_letters(), 0);
  shut_down();
  EXPECT_EQ(board_.faults, 0);
  EXPECT_EQ(board_.heard, board_.sent);
  EXPECT_EQ(token_.use_count(), 1);
}

TEST_P(RandomMigration, LosesNothingOfActorsThatStartAndStopMeanwhile) {
  constexpr int rounds = 1000;
  constexpr int letters = 6;
  std::atomic<std::uint64_t> handled{0};
  for (int round = 0; round < rounds; ++round) {
    const auto actor = spawn({}, [](Me self) { self.spawn<Puppet>(); });
    const auto stop_at = static_cast<int>(random_() % letters);
    for (int letter = 0; letter < letters; ++letter) {
      shuffle(actor);
      if (letter == stop_at) actor.stop();
      actor.tell(Do{[&, token = token_](Me) { ++handled; }});
    }
    EXPECT_EQ(error_of(actor.ask<Ping>().get()), Errc::stopped);
    actor.join();
  }
  ASSERT_TRUE(dispatcher_.wait_until_quiet(platform::now() + 30s));
  EXPECT_EQ(handled + system_->dead_letters(), rounds * (letters + 1));
  EXPECT_EQ(token_.use_count(), 1);
}

}  // namespace
}  // namespace tarry::test
