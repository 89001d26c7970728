// Measures several things in turn, round after round, so that a change in the machine's speed touches all alike.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bench {

/// One thing to measure, and what has been measured of it.
struct Entrant {
  std::string name;
  std::function<double()> measure;       ///< Throws to say that the run failed.
  std::vector<double> values{};          ///< One for each round, unless it failed.
  std::optional<std::string> failure{};  ///< Why it dropped out.

  [[nodiscard]] bool failed() const { return failure.has_value(); }
};

/// Measures each entrant once a round, and starts each round with the next one. `title` heads the progress line.
void run_rounds(std::string_view title, const std::vector<Entrant*>& entrants, int rounds);

/// The addresses of a vector's entrants, for run_rounds().
template <class Kind>
std::vector<Entrant*> addresses(std::vector<Kind>& entrants) {
  std::vector<Entrant*> result;
  result.reserve(entrants.size());
  for (Entrant& entrant : entrants) {
    result.push_back(&entrant);
  }
  return result;
}

}  // namespace bench
