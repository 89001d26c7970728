// tarry-bench idling: what speculative idling gains and costs.
#include <algorithm>
#include <array>
#include <iterator>
#include <memory>

#include "commands/commands.hpp"
#include "idling/parts.hpp"

namespace bench {
namespace {

using idling::Options;
using enum driver::Arrivals;

struct Part {
  std::string_view name;
  std::vector<Table> (*run)(const Options&);
};

template <auto function, auto first>
std::vector<Table> with(const Options& options) {
  return function(first, options);
}

constexpr std::array catalogue{
    Part{"paper", with<idling::paper_benchmarks, Placement::free>},
    Part{"held", with<idling::paper_benchmarks, Placement::alternating>},
    Part{"busy", idling::back_to_back},
    Part{"sparse", idling::thousand_a_second},
    Part{"switch", idling::switching},
    Part{"even", with<idling::sweep, even>},
    Part{"poisson", with<idling::sweep, poisson>},
    Part{"bursty", with<idling::sweep, bursty>},
    Part{"waste-even", with<idling::waste, even>},
    Part{"waste-poisson", with<idling::waste, poisson>},
    Part{"waste-bursty", with<idling::waste, bursty>},
};

// A wrong result throws.
Report run(const Options& options) {
  Report report{.tables = {}, .verified = true};
  for (const Part& part : chosen_from(catalogue, options.parts)) {
    std::ranges::move(part.run(options), std::back_inserter(report.tables));
  }
  return report;
}

}  // namespace

Command idling_command() {
  const auto options = std::make_shared<Options>();
  return {
      .name = "idling",
      .help = "Measure what spinning before a sleep gains and costs",
      .options = {{"PART", "Which ones; all by default", &options->parts, names_of(catalogue)},
                  {"--driver", "A driver, besides each tarry-driver-* next to this program", &options->drivers},
                  {"--benchmark", "One of the paper's; all by default", &options->benchmarks, idling::paper_names()},
                  {"--rate", "A rate for the sweeps; all by default", &options->rates, names_of(idling::steps)},
                  {"--plots", "A folder for the sweeps' charts", &options->plots},
                  {"--runs", "Rounds; slow measurements take fewer, and quick ones more", &options->runs}},
      .run = [options] { return run(*options); }};
}

}  // namespace bench
