#include <gmock/gmock.h>

#include "harness/driver.hpp"
#include "harness/process.hpp"

namespace bench {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

constexpr std::chrono::seconds time_limit{110};

// Both output streams, and then the exit status.
std::string tarry_bench(const std::string& arguments) {
  return run_process({"/bin/sh", "-c", "\"$0\" " + arguments + " 2>&1; printf 'status %d' $?", TARRY_BENCH},
                     time_limit);
}

TEST(CommandLine, SavinaRunsOnlyWhatIsNamedAndPrintsOnlyJson) {
  const std::string output = tarry_bench("savina threadring --runs 1 --workers 2 --json");
  EXPECT_THAT(output, testing::StartsWith("{\"results\": [\n  {\"name\": \"threadring\", \"units\": 100000,"));
  EXPECT_THAT(output, EndsWith("\"verified\": true}\n]}\nstatus 0"));
  EXPECT_THAT(output, Not(HasSubstr("pingpong")));
}

TEST(CommandLine, AnUnknownNameIsAnsweredWithTheKnownOnes) {
  const std::string output = tarry_bench("savina pongping");
  EXPECT_THAT(output, ContainsRegex("pongping.*pingpong,threadring"));
  EXPECT_THAT(output, Not(EndsWith("status 0")));
}

TEST(CommandLine, ANumberMustBePositive) {
  const std::string output = tarry_bench("savina --runs 0");
  EXPECT_THAT(output, HasSubstr("--runs"));
  EXPECT_THAT(output, Not(EndsWith("status 0")));
}

TEST(CommandLine, TheToolIsItselfADriver) {
  EXPECT_THAT(tarry_bench("driver describe"), HasSubstr("\npingpong default\npingpong 1w\n"));
  const Driver driver{TARRY_BENCH, time_limit};
  for (const workloads::Workload& workload : workloads::all) {
    EXPECT_THAT(driver.forms(workload), ElementsAre("default", "1w")) << workload.name;
  }
}

TEST(CommandLine, ElasticRunsItsQuickParts) {
  const std::string output = tarry_bench("elastic burst sleepers long-jobs --runs 1 --jobs 4 --json");
  for (const char* column : {"time_over_serial", "first_ms", "most_threads"}) {
    EXPECT_THAT(output, HasSubstr(column));
  }
  EXPECT_THAT(output, EndsWith("status 0"));
}

TEST(CommandLine, FootprintCountsTheMessagesOfEveryPattern) {
  const std::string output = tarry_bench("footprint --actors 1000 --messages 2000 --idle-ms 1 --json");
  EXPECT_THAT(output, HasSubstr(R"({"actors": 1000, "resident_bytes_each": )"));
  EXPECT_THAT(output, HasSubstr(R"("pingpong", "burst": 1, "messages": 4000,)"));
  EXPECT_THAT(output, HasSubstr(R"("from-outside", "burst": 1000, "messages": 2000,)"));
  EXPECT_THAT(output, EndsWith("status 0"));
}

}  // namespace
}  // namespace bench
