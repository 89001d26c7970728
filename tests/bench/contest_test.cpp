#include "peers/contest.hpp"

#include <gmock/gmock.h>

namespace bench {
namespace {

using testing::HasSubstr;
using testing::Not;

Runtime fake(const std::string& label, const std::string& script) {
  return {label, Driver{TEST_DRIVERS "/" + script, std::chrono::seconds{60}}};
}

Entry timed(const std::string& runtime, std::vector<double> values, bool is_peer = false) {
  return {{.name = runtime, .measure = {}, .values = std::move(values)}, runtime, "form", is_peer};
}

Contest pi_contest(double tarry) {
  return {workloads::pi::workload, timed("tarry", {tarry}), timed("control", {tarry}), timed("tarry", {150})};
}

TEST(Contest, APeerRunsInItsBestFormThatWorks) {
  const Runtime tarry = fake("tarry", "tarry");
  const std::vector rivals{fake("faulty", "faulty")};
  const Report report = summarise({hold_contest(workloads::counting::workload, tarry, rivals, 6)});
  EXPECT_TRUE(report.verified);
  const std::string json = to_json(report);
  EXPECT_THAT(json, HasSubstr(R"("form": "fast", "ns_per_unit": {"median": 40,)"));
  EXPECT_THAT(json, HasSubstr(R"("form": "wrong", "failure": "gave 999999)"));
  EXPECT_THAT(json, HasSubstr(R"("fastest_peer": "faulty", "over_peer": {"median": 4, "interval": [4, 4]})"));
  EXPECT_THAT(json, HasSubstr(R"("over_one_worker": {"median": 0.5,)"));
}

TEST(Contest, AnotherBuildRunsOnDefaultSettingsAndIsNoPeer) {
  const Runtime tarry = fake("tarry", "tarry");
  const std::vector rivals{fake("old", "tarry")};
  const std::string json = to_json(summarise({hold_contest(workloads::counting::workload, tarry, rivals, 1)}));
  EXPECT_THAT(json, HasSubstr(R"({"over": "old", "workloads": 1, "speedup": {"median": 1,)"));
  EXPECT_THAT(json, Not(HasSubstr("fastest")));
}

TEST(Contest, AWrongResultFromTarryIsNotVerified) {
  const Runtime tarry = fake("tarry", "tarry");
  const std::vector rivals{fake("faulty", "faulty")};
  const Report report = summarise({hold_contest(workloads::ring::workload, tarry, rivals, 1)});
  EXPECT_FALSE(report.verified);
  EXPECT_THAT(to_json(report), HasSubstr(R"({"name": "ring", "verified": false})"));
}

TEST(Summary, TheGeometricMeanTakesEachWorkloadsFastestPeer) {
  std::vector contests(2, pi_contest(100));
  contests[0].rivals = {timed("a", {100}, true), timed("b", {900}, true)};
  contests[1].rivals = {timed("a", {900}, true), timed("b", {400}, true)};
  EXPECT_THAT(to_json(summarise(contests)),
              HasSubstr(R"({"over": "the fastest peer", "workloads": 2, "speedup": {"median": 2,)"));
}

TEST(Summary, ScalingIsAShareOfWhatBareThreadsGain) {
  Contest contest = pi_contest(100);
  contest.bare_threads = {timed("bare", {140}), timed("bare", {70})};
  EXPECT_THAT(to_json(summarise({contest})), HasSubstr(R"("share": {"median": 0.75,)"));
}

}  // namespace
}  // namespace bench
