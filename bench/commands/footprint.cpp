// tarry-bench footprint: what the runtime costs in memory, in allocations and in CPU when idle.
#include <fmt/core.h>

#include <memory>
#include <sstream>

#include "commands/commands.hpp"
#include "footprint/idle.hpp"
#include "harness/process.hpp"
#include "harness/progress.hpp"

namespace bench {
namespace {

struct Options {
  int actors = 1'000'000;
  int messages = 1'000'000;
  int idle_ms = 2'000;
};

Table idle_table(const Options& options) {
  const Progress progress{"footprint: idle actors"};
  const IdleCost cost = measure_idle(options.actors, std::chrono::milliseconds{options.idle_ms});
  return {"idle",
          fmt::format("Unnamed actors with 8 bytes of state, idle for {} ms after a burst.", options.idle_ms),
          {{{"actors", std::int64_t{options.actors}},
            {"resident_bytes_each", cost.bytes_per_actor},
            {"cpu_percent", cost.cpu_percent}}}};
}

Table malloc_table(const Options& options) {
  const Progress progress{"footprint: malloc calls"};
  const std::string program = own_path().replace_filename("tarry-count-mallocs");
  std::istringstream lines{run_process({program, std::to_string(options.messages)}, std::chrono::minutes{5})};

  Table table{"mallocs", "Calls of malloc and its relatives in steady state.", {}};
  std::string pattern;
  for (std::int64_t burst = 0, messages = 0, calls = 0; lines >> pattern >> burst >> messages >> calls;) {
    table.rows.push_back({{"pattern", pattern},
                          {"burst", burst},
                          {"messages", messages},
                          {"calls", calls},
                          {"calls_per_message", static_cast<double>(calls) / static_cast<double>(messages)}});
  }
  return table;
}

}  // namespace

Command footprint_command() {
  const auto options = std::make_shared<Options>();
  return {.name = "footprint",
          .help = "Measure bytes per actor, malloc calls per message and idle CPU",
          .options = {{"--actors", "Idle actors", &options->actors},
                      {"--messages", "Messages in each pattern", &options->messages},
                      {"--idle-ms", "How long to watch the idle system", &options->idle_ms}},
          .run = [options] { return Report{{idle_table(*options), malloc_table(*options)}, true}; }};
}

}  // namespace bench
