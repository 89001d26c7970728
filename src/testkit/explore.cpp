#include <tarry/testkit/explore.hpp>

namespace tarry::testkit {

std::string to_string(const Counterexample& counterexample) {
  std::string text = "seed " + std::to_string(counterexample.seed) + ": " + counterexample.error + '\n';
  for (const Step& step : counterexample.trace) text += "  " + to_string(step) + '\n';
  return text;
}

std::optional<Counterexample> explore(const Scenario& scenario, std::uint64_t seeds, const Options& options) {
  for (std::uint64_t tried = 0; tried < seeds; ++tried) {
    if (auto failure = replay(scenario, options.seed + tried, options)) return failure;
  }
  return std::nullopt;
}

std::optional<Counterexample> replay(const Scenario& scenario, std::uint64_t seed, Options options) {
  options.seed = seed;
  Simulation simulation{std::move(options)};
  try {
    scenario(simulation);
    return std::nullopt;
  } catch (...) {
    return Counterexample{seed, detail::current_error().message, simulation.trace()};
  }
}

}  // namespace tarry::testkit
