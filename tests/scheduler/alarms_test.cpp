#include "scheduler/alarms.hpp"

#include <gtest/gtest.h>

#include <random>

namespace tarry::scheduler {
namespace {

/// Alarms that move between two workers, and a plain model of where each is.
class AlarmsModel : public testing::TestWithParam<unsigned> {
 protected:
  struct Modelled {
    Alarm alarm;
    const Alarms* where = nullptr;
    platform::Time due;
    bool vital = false;
  };

  platform::Time any_time() { return platform::Time{platform::Duration{random_() % 500}}; }

  void check_and_take(Alarms& alarms) {
    platform::Time next = platform::never;
    bool vital = false;
    for (const Modelled& one : all_) {
      if (one.where != &alarms) continue;
      next = std::min(next, one.due);
      vital = vital || one.vital;
    }
    ASSERT_EQ(alarms.next_due(), next);
    ASSERT_EQ(alarms.has_vital(), vital);
    const platform::Time now = any_time();
    const std::optional<detail::Handle> rung = alarms.take_due(now);
    ASSERT_EQ(rung.has_value(), next <= now);
    if (!rung) return;
    Modelled& one = all_.at(rung->generation);
    ASSERT_EQ(std::exchange(one.where, nullptr), &alarms);
    ASSERT_EQ(one.due, next);
  }

  std::minstd_rand random_{GetParam()};
  std::array<Alarms, 2> workers_;
  std::array<Modelled, 100> all_;
};
INSTANTIATE_TEST_SUITE_P(Seeds, AlarmsModel, testing::Range(1U, 5U));

TEST_P(AlarmsModel, AgreesAsAlarmsAreSetMovedCancelledAndRung) {
  for (int step = 0; step < 10'000 && !HasFailure(); ++step) {
    const std::size_t index = random_() % all_.size();
    Modelled& one = all_.at(index);
    Alarms& alarms = workers_.at(random_() % 2);
    if (const auto draw = random_() % 8; draw < 5) {
      one.alarm.actor.generation = index;
      one.where = &alarms;
      one.due = any_time();
      one.vital = random_() % 32 == 0;
      alarms.set(one.alarm, one.due, one.vital);
    } else if (draw == 5) {
      one.where = nullptr;
      Alarms::cancel(one.alarm);
    } else {
      check_and_take(alarms);
    }
  }
}

}  // namespace
}  // namespace tarry::scheduler
