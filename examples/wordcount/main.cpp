#include <CLI/CLI.hpp>
#include <tarry/tarry.hpp>

#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <limits>
#include <string>

#include "actors.hpp"

int main(int argc, char** argv) {
  std::string directory;
  int top = 20;
  bool all = false;
  unsigned counters = 4;

  CLI::App app{"Counts the words of every file under a directory. Words are separated by white space.", "wordcount"};
  app.add_option("directory", directory, "Where to look")->required()->check(CLI::ExistingDirectory);
  app.add_option("--top", top, "How many of the commonest words to list")
      ->capture_default_str()
      ->check(CLI::Range(0, std::numeric_limits<int>::max(), "N"));
  app.add_flag("--all", all, "List every word")->excludes("--top");
  app.add_option("--counters", counters, "How many actors count")->capture_default_str()->check(CLI::Range(1, 1024));
  CLI11_PARSE(app, argc, argv);

  tarry::System system;
  const auto merger = system.spawn<wordcount::Merger>();
  system.spawn<wordcount::Reader>(directory, counters, merger).join();

  const std::size_t listed = all ? std::numeric_limits<std::size_t>::max() : static_cast<std::size_t>(top);
  const tarry::Result<wordcount::Summary> summary = merger.ask<wordcount::Summarize>(listed).get();
  if (!summary) {
    std::cerr << "wordcount: " << summary.error().message << '\n';
    return EXIT_FAILURE;
  }
  for (const auto& [word, count] : summary->commonest) std::cout << std::setw(7) << count << ' ' << word << '\n';
  std::cout << summary->words << " words, " << summary->different_words << " different\n" << std::flush;
  return summary->unreadable_paths == 0 && std::cout ? EXIT_SUCCESS : EXIT_FAILURE;
}
