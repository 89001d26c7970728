#include "platform/load.hpp"

#include "platform/cpu_limit.hpp"

#include <gtest/gtest.h>

namespace tarry::platform {
namespace {

TEST(LeaveCore, MovesTheThreadAndKeepsItsAffinity) {
  const unsigned cpus = cpu_limit().cpus;
  if (cpus == 1) GTEST_SKIP() << "there is nowhere to go";
  // The kernel is free to move it back, so one try proves nothing.
  int moves = 0;
  for (int attempt = 0; attempt < 20; ++attempt) {
    const int before = current_core();
    leave_core();
    moves += current_core() != before ? 1 : 0;
  }
  EXPECT_GT(moves, 10);
  EXPECT_EQ(cpu_limit().cpus, cpus);
}

}  // namespace
}  // namespace tarry::platform
