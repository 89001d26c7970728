#include "../../examples/bank/bank.hpp"
#include "support/puppet.hpp"

#include <tarry/testkit.hpp>

#include <set>
#include <thread>

namespace tarry::test {
namespace {

using testkit::Simulation;

void ignore(LogLevel /*level*/, std::string_view /*line*/) {}

const testkit::Options quiet{.settings = {.log = ignore}};

// Runs `action` on an actor of its own, after that has handled `delay` other messages.
void run_after(Simulation& simulation, int delay, const Action& action) {
  const auto actor = simulation.spawn<Puppet>();
  for (int sent = 0; sent < delay; ++sent) actor.tell(Ping{});
  actor.tell(Do{action});
}

// The planted bug: it counts on a head start of `lead` messages to keep one write ahead of another.
testkit::Scenario race(int lead) {
  return [lead](Simulation& simulation) {
    const testkit::Probe<int> store{simulation};
    run_after(simulation, 0, [store](Me) { store.tell(1); });
    run_after(simulation, lead, [store](Me) { store.tell(2); });
    if (store.receive() != 1) throw std::runtime_error{"the second write came first"};
  };
}

TEST(Explore, FindsAPlantedOrderingBugAndReplaysIt) {
  const auto found = testkit::explore(race(3));
  ASSERT_TRUE(found);
  EXPECT_EQ(found->error, "the second write came first");
  EXPECT_EQ(testkit::replay(race(3), found->seed), found);
  EXPECT_FALSE(testkit::explore(race(3), found->seed - 1));
  EXPECT_TRUE(to_string(*found).ends_with("ProbeActor<int>#1 <- int\n")) << to_string(*found);
}

TEST(Explore, FindsABugThatNeedsOneActorToLagFarBehind) { EXPECT_TRUE(testkit::explore(race(100), 100)); }

TEST(Explore, NeverBreaksCausalOrder) {
  const auto found = testkit::explore(
      [](Simulation& simulation) {
        const testkit::Probe<int> store{simulation};
        const auto second = simulation.spawn<Puppet>();
        run_after(simulation, 0, [=](Me) {
          store.tell(1);
          second.tell(Do{[=](Me) { store.tell(2); }});
        });
        if (store.receive() != 1) throw std::runtime_error{"an effect came before its cause"};
      },
      100);
  EXPECT_FALSE(found) << to_string(*found);
}

// Enough actors end for their cells to leave the thread's own pool, and are then sent mail while others start.
std::vector<testkit::Step> churn(std::uint64_t seed) {
  Simulation simulation{{.seed = seed, .settings = quiet.settings}};
  std::vector<Ref<Puppet>> gone(700);
  for (auto& actor : gone) (actor = simulation.spawn<Puppet>()).stop();
  simulation.run_until_idle();
  run_after(simulation, 0, [&](Me self) {
    for (int child = 0; child < 400; ++child) self.spawn<Puppet>();
    for (const auto& actor : gone) actor.tell(Ping{});
  });
  bank::Bank{simulation}.serve(30);
  simulation.run_until_idle();
  return simulation.trace();
}

TEST(Replay, IsExactWhateverTheProcessHasDoneSince) {
  const std::vector<testkit::Step> first = churn(7);
  EXPECT_FALSE(churn(8) == first);
  {
    System system{quiet.settings};
    bank::Bank{system}.serve(30);
  }
  // What a real system has learnt of a handler must not send it to another thread.
  detail::Timing& timing = detail::letter_kind<Puppet, Do>.timing;
  timing.cost = 1'000'000'000;
  timing.blocks = true;
  EXPECT_TRUE(churn(7) == first);
  std::thread{[&] { EXPECT_TRUE(churn(7) == first); }}.join();
}

TEST(Bank, ConservesMoneyUnderEverySchedule) {
  std::set<bank::Verdict> seen;
  const auto found = testkit::explore(
      [&](Simulation& simulation) {
        bank::Bank bank{simulation};
        for (int round = 0; round < 8; ++round) {
          for (const bank::Verdict verdict : bank.serve(8)) seen.insert(verdict);
        }
        if (bank.audit() != 80'000) throw std::runtime_error{"money was made or lost"};
      },
      50, quiet);
  EXPECT_FALSE(found) << to_string(*found);
  EXPECT_EQ(seen.size(), 3);
}

}  // namespace
}  // namespace tarry::test
