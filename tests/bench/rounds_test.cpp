#include "harness/rounds.hpp"

#include <gmock/gmock.h>

#include <stdexcept>

namespace bench {
namespace {

using testing::ElementsAre;

TEST(Rounds, EachRoundStartsWithTheNextEntrant) {
  double clock = 0;
  std::vector<Entrant> entrants(3, {"any", [&] { return ++clock; }});
  run_rounds("test", addresses(entrants), 3);
  EXPECT_THAT(entrants[0].values, ElementsAre(1, 6, 8));
  EXPECT_THAT(entrants[1].values, ElementsAre(2, 4, 9));
  EXPECT_THAT(entrants[2].values, ElementsAre(3, 5, 7));
}

TEST(Rounds, AnEntrantThatThrowsDropsOutAlone) {
  int attempts = 0;
  Entrant broken{"broken", [&]() -> double { throw std::runtime_error{std::to_string(++attempts)}; }};
  Entrant sound{"sound", [] { return 5.0; }};
  run_rounds("test", {&broken, &sound}, 3);
  EXPECT_EQ(broken.failure, "1");
  EXPECT_THAT(sound.values, ElementsAre(5, 5, 5));
}

}  // namespace
}  // namespace bench
