#include <gmock/gmock.h>

#include "harness/chart.hpp"
#include "peers/plain_queue.hpp"
#include "programs/asks.hpp"
#include "programs/savina.hpp"

namespace bench {
namespace {

using driver::Arrivals;
using testing::HasSubstr;
using testing::Not;

TEST(Load, EveryKindOfArrivalHasTheRate) {
  for (const Arrivals arrivals : {Arrivals::even, Arrivals::poisson, Arrivals::bursty}) {
    EXPECT_NEAR(driver::schedule({arrivals, 1'000, 10'000}).back().count(), 10, 1e-9);
  }
  const auto bursts = driver::schedule({Arrivals::bursty, 1'000, 11});
  EXPECT_EQ(bursts[0], bursts[9]);
  EXPECT_LT(bursts[9], bursts[10]);
}

TEST(Load, ASlowAnswerCountsAgainstTheRequestsThatItHoldsUp) {
  const auto slow_at_first = [](int number) {
    if (number == 0) {
      driver::wait_until(driver::Clock::now() + std::chrono::milliseconds{2});
    }
    return number + 1;
  };
  EXPECT_GT(driver::apply({Arrivals::even, 1e6, 100}, slow_at_first).p50, 1'900);
}

TEST(Load, AWrongAnswerThrows) {
  EXPECT_THROW(driver::apply({Arrivals::even, 0, 1}, [](int number) { return number; }), std::runtime_error);
}

TEST(RoundTrips, RunOnTarryAndOnThePlainQueue) {
  const driver::Load load{Arrivals::poisson, 5'000, 20};
  EXPECT_GT(run_asks(load, {}).latency.p50, 0);
  EXPECT_GT(serve_by_plain_queue(load).p50, 0);
  EXPECT_GT(run_held_pingpong(20, {.max_workers = 2}).latency.p50, 0);
}

TEST(Placement, ProgramsGiveTheirResultsWhenHeldApart) {
  constexpr Placement apart = Placement::alternating;
  const auto units = [](const auto& sizes) { return savina::run(sizes, {.max_workers = 2}).units; };
  EXPECT_EQ(units(savina::PingPong{100, apart}), 301);
  EXPECT_EQ(units(savina::StreamingPingPong{500, 128, apart}), 1'000);
  EXPECT_EQ(units(savina::StreamingPingPong{5, 128, apart}), 10);
  EXPECT_EQ(units(savina::ThreadRing{4, 100, apart}), 100);
  EXPECT_EQ(units(savina::Counting{1'000, apart}), 1'000);
  EXPECT_EQ(units(savina::Fibonacci{10, apart}), 109);
}

TEST(Chart, PlacesPointsOnLinearAndLogarithmicAxes) {
  const std::string svg = to_svg({{"a < b", {"x", true}, {"y"}, {{"s", {{0, 1}, {1, 0}, {10, 3}, {100, 6}}}}}});
  EXPECT_THAT(svg, HasSubstr("points='70.0,340.0 235.0,190.0 400.0,40.0 '"));
  EXPECT_THAT(svg, HasSubstr("a &#60; b"));
}

TEST(Chart, SurvivesHavingNothingToShow) {
  EXPECT_THAT(to_svg({{"", {"x", true}, {"y"}, {{"s", {}}}}}), Not(HasSubstr("nan")));
}

}  // namespace
}  // namespace bench
