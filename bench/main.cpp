// tarry-bench: parses the command line, runs a command and prints its report.
#include <CLI/CLI.hpp>

#include <cstdlib>
#include <exception>
#include <iostream>
#include <limits>
#include <string_view>

#include "commands/commands.hpp"

namespace {

void add_option(CLI::App& app, const bench::Option& option) {
  if (int* const* number = std::get_if<int*>(&option.target)) {
    app.add_option(option.name, **number, option.help)
        ->check(CLI::Range(1, std::numeric_limits<int>::max(), "POSITIVE"))
        ->default_str(**number > 0 ? std::to_string(**number) : "");
    return;
  }
  CLI::Option* words = app.add_option(option.name, *std::get<std::vector<std::string>*>(option.target), option.help);
  words->allow_extra_args(words->get_positional());  // Or `--driver PATH pi` would name two drivers.
  if (!option.choices.empty()) {
    words->check(CLI::IsMember(option.choices));
  }
}

int run(int argc, const char* const* argv) {
  const std::vector commands{bench::savina_command(),  bench::peers_command(), bench::idling_command(),
                             bench::elastic_command(), bench::model_command(), bench::footprint_command()};
  const bench::Command* chosen = &commands.front();
  bool json = false;

  CLI::App app{"Benchmarks for Tarry. With no subcommand, it runs " + chosen->name + '.', "tarry-bench"};
  app.require_subcommand(0, 1);
  for (const bench::Command& command : commands) {
    CLI::App& subcommand = *app.add_subcommand(command.name, command.help);
    for (const bench::Option& option : command.options) {
      add_option(subcommand, option);
    }
    subcommand.add_flag("--json", json, "Print JSON instead of tables");
    subcommand.callback([&chosen, &command] { chosen = &command; });
  }
  const CLI::App* driver =
      app.add_subcommand("driver", "Act as a driver for peers: describe, or run WORKLOAD FORM")->prefix_command();
  CLI11_PARSE(app, argc, argv);
  if (driver->parsed()) {
    return bench::driver_main(argc - 1, argv + 1);
  }

  const bench::Report report = chosen->run();
  std::cout << (json ? to_json(report) : to_text(report));
  return report.verified ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    // The word "driver" may be left out, so that the path of this program is a driver like any other.
    const std::string_view first = argc > 1 ? argv[1] : "";
    return first == "describe" || first == "run" ? bench::driver_main(argc, argv) : run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "tarry-bench: " << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
