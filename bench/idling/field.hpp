// Measures round trips on several runtimes and settings, in interleaved rounds.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "idling/parts.hpp"
#include "programs/asks.hpp"

namespace bench::idling {

struct Runner {
  std::string name;
  std::function<RoundTrips(const driver::Load&)> run;
  bool is_tarry = false;
};

/// The ask workload on each variant.
std::vector<Runner> variants(const std::vector<Variant>& chosen);

/// The plain queue, and then every form of every driver.
std::vector<Runner> peers(const Options& options);

struct Outcome {
  Runner runner;
  std::vector<RoundTrips> rounds;
  std::optional<std::string> failure;

  [[nodiscard]] std::vector<double> values(double driver::Latency::* figure) const;

  /// The median over the rounds.
  [[nodiscard]] double typical(const std::function<double(const RoundTrips&)>& figure) const;
  [[nodiscard]] double typical(double driver::Latency::* figure) const;

  /// Its name with its latencies and CPU, or with why it failed.
  [[nodiscard]] Row row() const;
};

/// The outcomes, in the order of the groups. Throws if a run on Tarry fails.
std::vector<Outcome> race(const std::vector<std::vector<Runner>>& groups, const driver::Load& load, int rounds);

}  // namespace bench::idling
