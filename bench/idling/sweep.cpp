// Asks at every rate from ten a second to saturation.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "harness/chart.hpp"
#include "harness/command.hpp"
#include "idling/field.hpp"

namespace bench::idling {
namespace {

using driver::Arrivals;
using driver::Latency;

std::string name_of(Arrivals arrivals) {
  return std::string{driver::arrival_names.at(static_cast<std::size_t>(arrivals))};
}

int rounds_at(double rate, const Options& options) { return rate > 0 && rate < 1e3 ? 1 : (options.runs + 2) / 3; }

// Time spun plus c for each sleep, in microseconds a request. Every variant is charged the same c.
double waste_of(const RoundTrips& trips, const Outcome& never_spinning) {
  double nanoseconds = static_cast<double>(trips.idling.mailbox.spun.count());
  for (const auto wait : {&tarry::IdlingReport::worker, &tarry::IdlingReport::reply}) {
    const double cost =
        never_spinning.typical([&](const RoundTrips& other) { return (other.idling.*wait).cost.count(); });
    const tarry::WaitReport& report = trips.idling.*wait;
    nanoseconds += static_cast<double>(report.spun.count()) + cost * static_cast<double>(report.switches);
  }
  return nanoseconds / 1e3 / trips.count;
}

Row compare_waste(const driver::Load& load, const Options& options) {
  constexpr std::ptrdiff_t learners = 3;
  const std::vector<Variant> all{adaptive(), greedy(), sampled(), off(), fixed(2), fixed(8), fixed(20), fixed(50)};
  const int rounds = rounds_at(load.rate, options);
  const std::vector<Outcome> outcomes = race({variants(all)}, load, rounds);
  std::vector<double> wasted(all.size());
  std::ranges::transform(outcomes, wasted.begin(), [&](const Outcome& outcome) {
    return outcome.typical([&](const RoundTrips& trips) { return waste_of(trips, outcomes[learners]); });
  });
  const auto best = std::min_element(wasted.begin() + learners, wasted.end());
  Row row{{"best", all[static_cast<std::size_t>(best - wasted.begin())].name}, {"best_us", *best}};
  for (std::size_t index = 0; index <= learners; ++index) {
    row.push_back({all[index].name, wasted[index] / *best});
  }
  return row;
}

}  // namespace

std::vector<Table> sweep(Arrivals arrivals, const Options& options) {
  const std::string name = name_of(arrivals);
  const Axis rate_axis{"requests a second", true};
  const Axis latency_axis{"median latency, µs", true};
  const Axis cpu_axis{"CPU, % of a core", true};
  std::vector<Chart> charts{{fmt::format("Latency, {} arrivals", name), rate_axis, latency_axis, {}},
                            {"CPU", rate_axis, cpu_axis, {}},
                            {"Latency against CPU, up to 10,000 a second", cpu_axis, latency_axis, {}}};
  Table table{name, fmt::format("Asks with {} arrivals, timed from when each was due.", name), {}};
  const std::vector runners{variants({adaptive(), off()}), peers(options)};

  for (const auto [step, rate, requests] : chosen_from(steps, options.rates)) {
    for (std::size_t index = 0;
         const Outcome& outcome : race(runners, {arrivals, rate, requests}, rounds_at(rate, options))) {
      Row& row = table.rows.emplace_back(outcome.row());
      row.insert(row.begin(), {"rate", std::string{step}});
      for (Chart& chart : charts) {
        chart.series.resize(std::max(chart.series.size(), index + 1), {outcome.runner.name, {}});
      }
      // A runner that falls behind has a latency that only says how long the run was.
      if (!outcome.failure && outcome.typical(&Latency::p50) < 2'000) {
        const double achieved = rate > 0 ? rate : outcome.typical(&Latency::rate);
        const double latency = outcome.typical(&Latency::p50);
        const double cpu = 100 * outcome.typical(&Latency::cpu);
        charts[0].series[index].points.push_back({achieved, latency});
        charts[1].series[index].points.push_back({achieved, cpu});
        if (rate > 0 && rate <= 1e4) {
          charts[2].series[index].points.push_back({cpu, latency});
        }
      }
      ++index;
    }
  }
  for (const std::filesystem::path folder : options.plots) {
    plot(charts, folder / fmt::format("idling-{}.svg", name));
  }
  return {table};
}

std::vector<Table> waste(Arrivals arrivals, const Options& options) {
  Table table{"waste_" + name_of(arrivals),
              fmt::format("Time spun plus c for each sleep with {} arrivals: the best fixed delay's, and ratios to it.",
                          name_of(arrivals)),
              {}};
  for (const auto [step, rate, requests] : chosen_from(steps, options.rates)) {
    Row& row = table.rows.emplace_back(compare_waste({arrivals, rate, requests}, options));
    row.insert(row.begin(), {"rate", std::string{step}});
  }
  return {table};
}

}  // namespace bench::idling
