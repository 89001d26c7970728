#include <gtest/gtest.h>

#include <numeric>

#include "programs/savina.hpp"
#include "programs/workloads.hpp"

namespace bench {
namespace {

// A benchmark throws if one of its own checks fails, so each of these expectations stands for all of them.
class Savina : public testing::TestWithParam<unsigned> {
 protected:
  static std::int64_t units(const auto& sizes) { return savina::run(sizes, {.max_workers = GetParam()}).units; }
};

TEST_P(Savina, PingPong) {
  EXPECT_EQ(units(savina::PingPong{.pings = 1}), 4);
  EXPECT_EQ(units(savina::PingPong{.pings = 500}), 1501);
}

TEST_P(Savina, ThreadRing) {
  EXPECT_EQ(units(savina::ThreadRing{.actors = 1, .hops = 3}), 3);
  EXPECT_EQ(units(savina::ThreadRing{.actors = 7, .hops = 1000}), 1000);
}

TEST_P(Savina, Counting) { EXPECT_EQ(units(savina::Counting{.increments = 5000}), 5000); }

TEST_P(Savina, ForkJoinThroughput) { EXPECT_EQ(units(savina::ForkJoinThroughput{.actors = 6, .passes = 500}), 3000); }

TEST_P(Savina, ForkJoinCreation) { EXPECT_EQ(units(savina::ForkJoinCreation{.actors = 1000}), 1000); }

TEST_P(Savina, Fibonacci) {
  EXPECT_EQ(units(savina::Fibonacci{.index = 1}), 1);
  EXPECT_EQ(units(savina::Fibonacci{.index = 15}), (2 * 610) - 1);
}

TEST_P(Savina, Chameneos) { EXPECT_EQ(units(savina::Chameneos{.creatures = 5, .meetings = 1000}), 4000); }

TEST_P(Savina, Big) { EXPECT_EQ(units(savina::Big{.actors = 11, .pings = 200}), 4400); }

INSTANTIATE_TEST_SUITE_P(Workers, Savina, testing::Values(1, 2, 4), testing::PrintToStringParamName());

TEST(BigModel, GivesTheKnownCountsForTheDefaultSizes) {
  const std::vector<std::int64_t> pings = savina::Big{}.expected_pings();
  EXPECT_EQ(pings[0], 19'916);
  EXPECT_EQ(pings[1], 19'849);
  EXPECT_EQ(pings[119], 20'039);
  std::vector<std::int64_t> indices(pings.size());
  std::iota(indices.begin(), indices.end(), 0);
  EXPECT_EQ(std::inner_product(pings.begin(), pings.end(), indices.begin(), std::int64_t{0}), 142'817'704);
}

class Workload : public testing::TestWithParam<std::size_t> {};

TEST_P(Workload, GivesTheExpectedResult) {
  const Program& program = programs.at(GetParam());
  EXPECT_NEAR(program.run({}).result, program.workload.expected, program.workload.tolerance);
}

INSTANTIATE_TEST_SUITE_P(All, Workload, testing::Range(std::size_t{0}, workloads::all.size()),
                         [](const auto& test) { return std::string{workloads::all.at(test.param).name}; });

}  // namespace
}  // namespace bench
