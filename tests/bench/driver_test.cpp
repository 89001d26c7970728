#include "harness/driver.hpp"

#include <gmock/gmock.h>

#include "harness/process.hpp"

namespace bench {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr const char* faulty = TEST_DRIVERS "/faulty";
constexpr workloads::Workload counting = workloads::counting::workload;

TEST(Driver, ReadsTheDescription) {
  const Driver driver{faulty, 60s};
  EXPECT_EQ(driver.name(), "faulty");
  EXPECT_EQ(driver.version(), "1.0 beta");
  EXPECT_THAT(driver.forms(counting), ElementsAre("slow", "crash", "fast", "wrong"));
}

TEST(Driver, MeasuresTheMedianCostOfAUnit) { EXPECT_EQ((Driver{faulty, 60s}.measure(counting, "fast")), 40); }

TEST(Driver, SaysHowARunFailed) {
  const Driver driver{faulty, 60s};
  const auto expect_failure = [&](const std::string& form, const std::string& reason) {
    EXPECT_THAT([&] { return driver.measure(counting, form); }, ThrowsMessage<std::exception>(HasSubstr(reason)));
  };
  expect_failure("wrong", "gave 999999 instead of 1000000");
  expect_failure("garbled", "printed 'hello'");
  expect_failure("silent", "no timings");
  expect_failure("crash", "signal 9");
  expect_failure("unknown", "status 3");
}

TEST(Driver, AMissingProgramIsAnError) {
  EXPECT_THAT([] { return Driver(TEST_DRIVERS "/missing", 60s); },
              ThrowsMessage<std::exception>(HasSubstr("cannot start")));
}

TEST(Process, IsKilledAtTheTimeLimit) {
  const std::vector<std::string> command{faulty, "run", "counting", "hang"};
  EXPECT_THAT([&] { run_process(command, 10ms); }, ThrowsMessage<std::exception>(HasSubstr("still running")));
}

}  // namespace
}  // namespace bench
