// Describes a subcommand without naming the command-line library, which is slow to compile.
#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "harness/report.hpp"

namespace bench {

struct Option {
  std::string name;  ///< "--runs" for a named option, "NAME" for a positional one.
  std::string help;
  std::variant<int*, std::vector<std::string>*> target;  ///< Holds the default. A number must be positive.
  std::vector<std::string> choices = {};                 ///< The words allowed, if not all are.
};

/// Every command also takes --json.
struct Command {
  std::string name;
  std::string help;
  std::vector<Option> options;
  std::function<Report()> run;  ///< Owns what the options point to.
};

/// The names of a catalogue's entries, as the choices of an option.
template <class Catalogue>
std::vector<std::string> names_of(const Catalogue& catalogue) {
  std::vector<std::string> names;
  names.reserve(catalogue.size());
  for (const auto& entry : catalogue) {
    names.emplace_back(entry.name);
  }
  return names;
}

/// The entries that the user named, or all of them if the user named none.
template <class Catalogue>
auto chosen_from(const Catalogue& catalogue, const std::vector<std::string>& names) {
  std::vector chosen(catalogue.begin(), catalogue.end());
  if (!names.empty()) {
    std::erase_if(chosen, [&](const auto& entry) { return std::ranges::count(names, entry.name) == 0; });
  }
  return chosen;
}

}  // namespace bench
