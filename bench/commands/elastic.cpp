// tarry-bench elastic: how well threads, placement and blocking look after themselves.
#include <array>
#include <filesystem>
#include <memory>
#include <stdexcept>

#include "commands/commands.hpp"
#include "elastic/parts.hpp"
#include "idling/parts.hpp"

namespace bench {
namespace {

using elastic::Options;

struct Part {
  std::string_view name;
  elastic::Findings (*run)(const Options&);
};

constexpr std::array catalogue{
    Part{"pi", elastic::pi},
    Part{"mixed", elastic::mixed_costs},
    Part{"burst", elastic::burst},
    Part{"second-worker", elastic::second_worker},
    Part{"stranded", elastic::stranded},
    Part{"sleepers", elastic::sleepers},
    Part{"long-jobs", elastic::long_jobs},
    Part{"shrink", elastic::shrinking},
    Part{"simulated", elastic::simulations},
    Part{"baseline", elastic::against_baseline},
    Part{"sparse",
         [](const Options& options) {
           return elastic::Findings{idling::thousand_a_second({.runs = options.runs}).front()};
         }},
};

Report run(const Options& options) {
  Report report{.tables = {}, .verified = true};
  for (const Part& part : chosen_from(catalogue, options.parts)) {
    const auto [table, charts] = part.run(options);
    report.tables.push_back(table);
    for (const std::filesystem::path folder : options.plots) {
      if (!charts.empty()) {
        plot(charts, folder / ("elastic-" + table.key + ".svg"));
      }
    }
  }
  return report;
}

}  // namespace

void elastic::race(std::string_view title, std::vector<Entrant>& entrants, int rounds) {
  run_rounds(title, addresses(entrants), rounds);
  for (const Entrant& entrant : entrants) {
    if (entrant.failed()) {
      throw std::runtime_error{std::string{title} + ", " + entrant.name + ": " + *entrant.failure};
    }
  }
}

Command elastic_command() {
  const auto options = std::make_shared<Options>();
  return {.name = "elastic",
          .help = "Measure scaling, balancing and takeover",
          .options = {{"PART", "Which ones; all by default", &options->parts, names_of(catalogue)},
                      {"--baseline", "Another build of this program, to compare with", &options->baselines},
                      {"--jobs", "Jobs in long-jobs", &options->jobs},
                      {"--plots", "A folder for the charts", &options->plots},
                      {"--runs", "Rounds; slow measurements take fewer, and quick ones more", &options->runs}},
          .run = [options] { return run(*options); }};
}

}  // namespace bench
