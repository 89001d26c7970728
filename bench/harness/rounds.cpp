#include "harness/rounds.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <exception>

#include "harness/progress.hpp"

namespace bench {

void run_rounds(std::string_view title, const std::vector<Entrant*>& entrants, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t place = 0; place < entrants.size(); ++place) {
      Entrant& entrant = *entrants[(place + static_cast<std::size_t>(round)) % entrants.size()];
      if (entrant.failed()) {
        continue;
      }
      const Progress progress{fmt::format("{}, round {} of {}: {}", title, round + 1, rounds, entrant.name)};
      try {
        entrant.values.push_back(entrant.measure());
      } catch (const std::exception& error) {
        entrant.failure = error.what();
      }
    }
  }
}

}  // namespace bench
