// tarry-bench peers: runs the nine workloads on Tarry and on every driver that it finds or is given.
#include <algorithm>
#include <exception>
#include <memory>

#include "commands/commands.hpp"
#include "harness/process.hpp"
#include "peers/contest.hpp"

namespace bench {
namespace {

struct Options {
  std::vector<std::string> workloads;
  std::vector<std::string> drivers;
  int runs = 10;
  int time_limit = 60;
};

Report run(const Options& options) {
  const std::chrono::seconds time_limit{options.time_limit};
  const Runtime tarry{"tarry", Driver{own_path(), time_limit}};

  std::vector<Runtime> rivals;
  Table drivers{"drivers", "Drivers.", {}};
  for (const std::string& path : driver_paths(options.drivers)) {
    try {
      const Driver driver{path, time_limit};
      const bool taken = driver.name() == tarry.label || std::ranges::count(rivals, driver.name(), &Runtime::label) > 0;
      rivals.push_back({taken ? path : driver.name(), driver});
      drivers.rows.push_back({{"path", path}, {"runtime", driver.name()}, {"version", driver.version()}});
    } catch (const std::exception& error) {
      drivers.rows.push_back({{"path", path}, {"failure", error.what()}});
    }
  }

  std::vector<Contest> contests;
  for (const workloads::Workload& workload : chosen_from(workloads::all, options.workloads)) {
    contests.push_back(hold_contest(workload, tarry, rivals, options.runs));
  }
  Report report = summarise(contests);
  report.tables.insert(report.tables.begin(), drivers);
  return report;
}

}  // namespace

Command peers_command() {
  const auto options = std::make_shared<Options>();
  return {.name = "peers",
          .help = "Compare Tarry with other runtimes, in interleaved rounds",
          .options = {{"WORKLOAD", "Which ones; all by default", &options->workloads, names_of(workloads::all)},
                      {"--driver", "A driver, or another build of this program, besides each tarry-driver-* next to it",
                       &options->drivers},
                      {"--runs", "Rounds of each workload", &options->runs},
                      {"--time-limit", "Seconds after which a driver counts as hung", &options->time_limit}},
          .run = [options] { return run(*options); }};
}

}  // namespace bench
