#include "idling/field.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "harness/driver.hpp"
#include "harness/rounds.hpp"
#include "peers/plain_queue.hpp"

namespace bench::idling {

using driver::Latency;
using driver::Load;

namespace {

// Back to back, one runner is a hundred times as quick as another. A quick one's run would be too short for the
// process's CPU clock, and for its mean to include rare delays.
RoundTrips run_long_enough(const Runner& runner, const Load& load) {
  const RoundTrips trips = runner.run(load);
  return load.rate == 0 && trips.latency.p50 < 5 ? runner.run({load.arrivals, 0, 50 * load.requests}) : trips;
}

}  // namespace

std::vector<Runner> variants(const std::vector<Variant>& chosen) {
  std::vector<Runner> runners;
  runners.reserve(chosen.size());
  for (const Variant& variant : chosen) {
    runners.push_back(
        {"Tarry " + variant.name, [=](const Load& load) { return run_asks(load, variant.settings()); }, true});
  }
  return runners;
}

std::vector<Runner> peers(const Options& options) {
  const auto runner = [](std::string name, auto serve) {
    return Runner{std::move(name), [=](const Load& load) { return RoundTrips{serve(load), {}, load.requests}; }};
  };
  std::vector runners{runner("plain queue", serve_by_plain_queue)};
  for (const std::string& path : driver_paths(options.drivers)) {
    const Driver peer{path, std::chrono::seconds{20}};
    for (const std::string& form : peer.forms(workloads::ask)) {
      runners.push_back(runner(peer.name() + ' ' + form, [=](const Load& load) { return peer.ask(form, load); }));
    }
  }
  return runners;
}

std::vector<double> Outcome::values(double Latency::* figure) const {
  std::vector<double> found(rounds.size());
  std::ranges::transform(rounds, found.begin(), [&](const RoundTrips& trips) { return trips.latency.*figure; });
  return found;
}

double Outcome::typical(const std::function<double(const RoundTrips&)>& figure) const {
  std::vector<double> found(rounds.size());
  std::ranges::transform(rounds, found.begin(), figure);
  return median(found);
}

double Outcome::typical(double Latency::* figure) const { return median(values(figure)); }

Row Outcome::row() const {
  if (failure) {
    return {{"name", runner.name}, {"failure", *failure}};
  }
  return {{"name", runner.name},
          {"p50_us", typical(&Latency::p50)},
          {"p99_us", typical(&Latency::p99)},
          {"mean_us", typical(&Latency::mean)},
          {"cpu_percent", 100 * typical(&Latency::cpu)}};
}

std::vector<Outcome> race(const std::vector<std::vector<Runner>>& groups, const Load& load, int rounds) {
  std::vector<Outcome> outcomes;
  std::vector<Entrant> entrants;
  for (const std::vector<Runner>& group : groups) {
    for (const Runner& runner : group) {
      entrants.push_back({runner.name, [&, index = outcomes.size()] {
                            return outcomes[index].rounds.emplace_back(run_long_enough(runner, load)).latency.p50;
                          }});
      outcomes.push_back({runner, {}, {}});
    }
  }
  run_rounds(load.rate > 0 ? fmt::format("{} a second", load.rate) : "back to back", addresses(entrants), rounds);
  for (std::size_t index = 0; Outcome & outcome : outcomes) {
    outcome.failure = entrants[index++].failure;
    if (outcome.failure && outcome.runner.is_tarry) {
      throw std::runtime_error{fmt::format("{}: {}", outcome.runner.name, *outcome.failure)};
    }
  }
  return outcomes;
}

}  // namespace bench::idling
