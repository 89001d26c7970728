#pragma once

#include <tarry/testkit/simulation.hpp>

namespace tarry::testkit {

/// A test of one simulation, which fails by throwing. The simulation shuts down after it has returned, so the actors
/// must not point to its locals.
using Scenario = std::function<void(Simulation&)>;

/// A schedule under which a scenario failed.
struct Counterexample {
  std::uint64_t seed;
  std::string error;  ///< The exception's text.
  std::vector<Step> trace;

  bool operator==(const Counterexample&) const = default;
};

/// The seed, the error, and a line for each step.
std::string to_string(const Counterexample& counterexample);

/// Runs `scenario` under each of `seeds` seeds, from that of `options` up, and returns the first failure.
[[nodiscard]] std::optional<Counterexample> explore(const Scenario& scenario, std::uint64_t seeds = 1000,
                                                    const Options& options = {});

/// Runs it under one seed, which takes the same steps as it did before.
[[nodiscard]] std::optional<Counterexample> replay(const Scenario& scenario, std::uint64_t seed, Options options = {});

}  // namespace tarry::testkit
