#include "policy/spin_guard.hpp"

#include <gtest/gtest.h>

namespace tarry::policy {
namespace {

using namespace std::chrono_literals;

/// A thread that would like to spin all the time, on a fake clock.
struct Spinner {
  /// Returns the share of `time` for which it was allowed to. Its process uses `cores` while it does, and none
  /// otherwise.
  double run(std::chrono::milliseconds time, int cores = 1) {
    constexpr auto step = 100us;
    std::chrono::duration<double> spun{};
    for (const SpinGuard::Time end = now + time; now < end; now += step) {
      if (!guard.allows(now, [&] { return ++reviews, load; })) continue;
      guard.charge(step);
      load.cpu_time += cores * step;
      spun += step;
    }
    return spun / time;
  }

  SpinGuard guard;
  SpinGuard::Time now{1h};
  MachineLoad load{};
  int reviews = 0;
};

TEST(SpinGuard, AllowsEverythingOnAQuietMachineAndSeldomLooks) {
  Spinner spinner{SpinGuard{std::nullopt}};
  EXPECT_NEAR(spinner.run(100ms), 1, 1e-9);
  EXPECT_LE(spinner.reviews, 100);
}

TEST(SpinGuard, BansSpinningWhileTheMachineIsCrowded) {
  Spinner spinner{SpinGuard{std::nullopt}};
  spinner.load.crowded = true;
  spinner.run(4ms);
  EXPECT_EQ(spinner.run(100ms), 0);
  spinner.load.crowded = false;
  spinner.run(10ms);
  EXPECT_NEAR(spinner.run(100ms), 1, 1e-9);
}

TEST(SpinGuard, IgnoresAThreadThatPassesThrough) {
  Spinner spinner{SpinGuard{std::nullopt}};
  for (int millisecond = 0; millisecond < 30; ++millisecond) {
    spinner.load.crowded = millisecond % 3 != 0;
    EXPECT_NEAR(spinner.run(1ms), 1, 1e-9);
  }
}

TEST(SpinGuard, KeepsTheProcessJustUnderItsQuota) {
  for (const double quota : {0.5, 1.0, 1.5}) {
    const double used = 2 * Spinner{SpinGuard{quota}}.run(1s, 2);
    EXPECT_LT(used, quota);
    EXPECT_GT(used, quota / 2);
  }
  EXPECT_NEAR(Spinner{SpinGuard{4.0}}.run(1s, 2), 1, 1e-9);
}

}  // namespace
}  // namespace tarry::policy
