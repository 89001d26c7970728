#include "support/puppet.hpp"

#include <unistd.h>

#include <csignal>

namespace tarry::test {
namespace {

using testing::ExitedWithCode;
using testing::KilledBySignal;

// The child's exit code is the signal that it caught. Its workers exist before the StopSignal does.
[[noreturn]] void catch_in_child(const Action& send) {
  int caught = 0;
  {
    System system;
    const auto puppet = system.spawn<Puppet>();
    puppet.ask<Ping>().get().value();
    StopSignal signal;
    puppet.tell(Do{send});
    caught = signal.wait();
  }
  _exit(caught);
}

TEST(StopSignalDeathTest, CatchesASignalToTheProcess) {
  EXPECT_EXIT(catch_in_child([](Me) { kill(getpid(), SIGTERM); }), ExitedWithCode(SIGTERM), "");
}

TEST(StopSignalDeathTest, CatchesASignalThatLandsOnAWorker) {
  EXPECT_EXIT(catch_in_child([](Me) { raise(SIGINT); }), ExitedWithCode(SIGINT), "");
}

TEST(StopSignalDeathTest, KeepsAnEarlySignalAndLeavesTheNextOneFatal) {
  const auto child = [] {
    StopSignal signal;
    raise(SIGINT);
    if (signal.wait() == SIGINT) raise(SIGTERM);
  };
  EXPECT_EXIT(child(), KilledBySignal(SIGTERM), "");
}

TEST(StopSignalDeathTest, CatchesNothingOnceDestroyed) {
  const auto child = [] {
    {
      const StopSignal signal;
    }
    raise(SIGTERM);
  };
  EXPECT_EXIT(child(), KilledBySignal(SIGTERM), "");
}

TEST(StopSignals, ComeOneAtATime) {
  const StopSignal first;
  EXPECT_THROW(StopSignal{}, std::logic_error);
}

}  // namespace
}  // namespace tarry::test
