// tarry-bench model: what coroutines, timers and topics cost, in plain messages.
#include <filesystem>
#include <memory>

#include "commands/commands.hpp"
#include "harness/driver.hpp"
#include "harness/process.hpp"
#include "harness/rounds.hpp"
#include "model/costs.hpp"
#include "programs/workloads.hpp"

namespace bench {
namespace {

struct Options {
  int runs = 10;
  int size = 1'000'000;
};

double plain_message() {
  const driver::Sample sample = run_pingpong({});
  return checked_cost(workloads::pingpong::workload, sample.time, sample.result);
}

Row row_for(const Entrant& entrant, const Entrant* baseline) {
  Row row{{"name", entrant.name}};
  if (entrant.failed()) {
    row.push_back({"failure", *entrant.failure});
    return row;
  }
  row.push_back({"ns", estimate(entrant.values)});
  if (baseline != nullptr && !baseline->failed()) {
    row.push_back({"against", baseline->name});
    row.push_back({"ratio", estimate(paired_ratios(entrant.values, baseline->values))});
  }
  return row;
}

Report run(const Options& options) {
  const int size = options.size;
  const int naps = std::clamp(size / 10'000, 1, 100);
  constexpr int subscribers = 1'000;

  Entrant message{"plain message", plain_message};
  Entrant round_trip{"plain round trip", [] { return 2 * plain_message(); }};
  Entrant ask{"co_await ask", [=] { return model::ask_in_loop(size); }};
  Entrant handler{"handler with one ask", [=] { return model::ask_per_handler(size); }};
  Entrant timer{"set and cancel a timer", [=] { return model::set_and_cancel(size); }};
  Entrant replace{"replace a random timer", [=] { return model::replace_timer(size); }};
  Entrant publish{"publish, each subscriber",
                  [=] { return model::publish(subscribers, std::max(1, size / subscribers)); }};
  Entrant bare_sleep{"nanosleep lateness", [=] { return model::nanosleep_lateness(naps); }};
  Entrant late{"timer lateness", [=] { return model::timer_lateness(naps); }};
  std::vector<std::pair<Entrant*, const Entrant*>> lines{
      {&message, nullptr},  {&round_trip, nullptr}, {&ask, &round_trip},    {&handler, &round_trip}, {&timer, &message},
      {&replace, &message}, {&publish, &message},   {&bare_sleep, nullptr}, {&late, &bare_sleep}};

  const std::filesystem::path caf = own_path().replace_filename("tarry-driver-caf");
  Entrant request{"CAF request().then()",
                  [&] { return Driver{caf, std::chrono::minutes{1}}.measure(workloads::request::workload, "1w"); }};
  if (std::filesystem::exists(caf)) {
    lines.emplace_back(&request, &ask);
  }

  std::vector<Entrant*> entrants;
  std::ranges::transform(lines, std::back_inserter(entrants), [](const auto& line) { return line.first; });
  run_rounds("model", entrants, options.runs);

  Table table{"results", "Nanoseconds for one operation, and paired ratios.", {}};
  for (const auto& [entrant, baseline] : lines) {
    table.rows.push_back(row_for(*entrant, baseline));
  }
  return {{table}, std::ranges::none_of(entrants, &Entrant::failed)};
}

}  // namespace

Command model_command() {
  const auto options = std::make_shared<Options>();
  return {.name = "model",
          .help = "Measure coroutine asks, timers and topics",
          .options = {{"--runs", "Rounds", &options->runs},
                      {"--size", "Asks, pending timers and deliveries in a run", &options->size}},
          .run = [options] { return run(*options); }};
}

}  // namespace bench
