// Prints a report for programs.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "harness/report.hpp"

namespace bench {
namespace {

std::string encode(bool value) { return fmt::to_string(value); }
std::string encode(std::int64_t value) { return fmt::to_string(value); }
std::string encode(double value) { return std::isfinite(value) ? fmt::to_string(value) : "null"; }

std::string encode(const std::string& value) {
  std::string quoted = "\"";
  for (const char letter : value) {
    if (letter == '"' || letter == '\\' || static_cast<unsigned char>(letter) < ' ') {
      quoted += fmt::format("\\u{:04x}", static_cast<int>(letter));
    } else {
      quoted += letter;
    }
  }
  return quoted + '"';
}

std::string encode(const Estimate& value) {
  const std::string interval =
      value.interval ? fmt::format("[{}, {}]", encode(value.interval->low), encode(value.interval->high)) : "null";
  return fmt::format(R"({{"median": {}, "interval": {}}})", encode(value.median), interval);
}

template <class Item>
std::string join(const std::vector<Item>& items, std::string (*encode_item)(const Item&), const char* separator) {
  std::vector<std::string> encoded(items.size());
  std::ranges::transform(items, encoded.begin(), encode_item);
  return fmt::to_string(fmt::join(encoded, separator));
}

std::string encode(const Cell& cell) {
  return encode(cell.column) + ": " + std::visit([](const auto& held) { return encode(held); }, cell.value);
}

std::string encode(const Row& row) { return fmt::format("\n  {{{}}}", join(row, encode, ", ")); }

std::string encode(const Table& table) {
  return fmt::format("{}: [{}\n]", encode(table.key), join(table.rows, encode, ","));
}

}  // namespace

std::string to_json(const Report& report) { return fmt::format("{{{}}}\n", join(report.tables, encode, ", ")); }

}  // namespace bench
