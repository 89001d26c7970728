// Round trips at one load, with what each of the three waits contributes, and the switch between two loads.
#include <algorithm>

#include "idling/field.hpp"

namespace bench::idling {
namespace {

using driver::Arrivals;
using driver::Latency;

// The default comes first. It follows with each wait turned off in turn, which shows that wait's share.
std::vector<Variant> every_variant() {
  return {adaptive(),
          {"no_mailbox", {.mailbox = false}},
          {"no_worker", {.worker = false}},
          {"no_reply", {.reply = false}},
          sampled(),
          greedy(),
          fixed(2'000),
          off()};
}

Table tabulate(const std::string& key, const std::string& title, const std::vector<Outcome>& outcomes) {
  Table table{key, title + " Ratios are to the first row, round by round.", {}};
  for (const Outcome& outcome : outcomes) {
    Row& row = table.rows.emplace_back(outcome.row());
    if (outcome.failure || &outcome == &outcomes.front()) {
      continue;
    }
    for (const auto& [name, figure] :
         {std::pair{"p50_ratio", &Latency::p50}, {"mean_ratio", &Latency::mean}, {"cpu_ratio", &Latency::cpu}}) {
      row.push_back({name, estimate(paired_ratios(outcome.values(figure), outcomes.front().values(figure)))});
    }
  }
  return table;
}

Table tabulate_waits(const std::string& key, const Outcome& outcome) {
  using tarry::IdlingReport;
  Table table{key + "_waits", "The three waits of the default, in the last round.", {}};
  const RoundTrips& trips = outcome.rounds.back();
  for (const auto& [name, wait] : {std::pair{"mailbox", &IdlingReport::mailbox},
                                   {"worker", &IdlingReport::worker},
                                   {"reply", &IdlingReport::reply}}) {
    const tarry::WaitReport& report = trips.idling.*wait;
    table.rows.push_back({{"wait", std::string{name}},
                          {"cost_ns", report.cost.count()},
                          {"delay_ns", report.delay.count()},
                          {"hit_rate", report.hit_rate()},
                          {"spun_ns_per_trip", report.spun.count() / trips.count},
                          {"switches_saved", static_cast<std::int64_t>(report.switches_saved)},
                          {"switches", static_cast<std::int64_t>(report.switches)}});
  }
  return table;
}

Row describe(const std::string& name, const std::string& to, const std::vector<Lags>& rounds, Lag Lags::* direction) {
  std::vector<double> milliseconds;
  std::vector<double> requests;
  std::int64_t followed = 0;
  for (const Lags& lags : rounds) {
    const Lag& lag = lags.*direction;
    milliseconds.push_back(std::chrono::duration<double, std::milli>{lag.time}.count());
    requests.push_back(static_cast<double>(lag.requests));
    followed += lag.followed ? 1 : 0;
  }
  return {{"name", name},
          {"to", to},
          {"rounds_followed", followed},
          {"median_ms", median(milliseconds)},
          {"worst_ms", std::ranges::max(milliseconds)},
          {"median_requests", median(requests)},
          {"worst_requests", std::ranges::max(requests)}};
}

}  // namespace

std::vector<Table> back_to_back(const Options& options) {
  const driver::Load load{Arrivals::even, 0, 2'000};
  std::vector<Runner> players;
  for (const Variant& variant : every_variant()) {
    const auto play = [=](const driver::Load& rally) { return run_held_pingpong(rally.requests, variant.settings()); };
    players.push_back({"Tarry " + variant.name, play, true});
  }
  const std::vector<Outcome> pingpong = race({players}, load, options.runs);
  const std::vector<Outcome> asks = race({variants(every_variant()), peers(options)}, load, options.runs);
  return {tabulate("pingpong", "Round trips between actors held on two workers.", pingpong),
          tabulate_waits("pingpong", pingpong.front()),
          tabulate("asks", "Asks from an outside thread, back to back.", asks), tabulate_waits("asks", asks.front())};
}

std::vector<Table> thousand_a_second(const Options& options) {
  const std::vector<Outcome> asks =
      race({variants(every_variant()), peers(options)}, {Arrivals::even, 1'000, 150}, options.runs);
  return {tabulate("sparse", "1,000 asks a second.", asks), tabulate_waits("sparse", asks.front())};
}

std::vector<Table> switching(const Options& options) {
  Table table{"switch", "How long a switch between 2,000 asks a second and back to back takes to follow.", {}};
  for (const Variant& variant : {adaptive(), greedy(), sampled()}) {
    std::vector<Lags> rounds(static_cast<std::size_t>(options.runs));
    std::ranges::generate(rounds, [&] { return run_switch(variant.settings()); });
    table.rows.push_back(describe(variant.name, "busy", rounds, &Lags::to_busy));
    table.rows.push_back(describe(variant.name, "sparse", rounds, &Lags::to_sparse));
  }
  return {table};
}

}  // namespace bench::idling
