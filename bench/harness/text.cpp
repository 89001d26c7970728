// Prints a report for people.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <ranges>

#include "harness/report.hpp"

namespace bench {
namespace {

std::string show(bool value) { return value ? "yes" : "NO"; }
std::string show(std::int64_t value) { return fmt::to_string(value); }
std::string show(const std::string& value) { return value; }

// Three significant digits, or more where the whole part has more.
std::string show(double value) {
  return std::abs(value) >= 99.95 ? fmt::format("{:.0f}", value) : fmt::format("{:#.3g}", value);
}

std::string show(const Estimate& value) {
  if (!value.interval) {
    return show(value.median);
  }
  return fmt::format("{} [{}, {}]", show(value.median), show(value.interval->low), show(value.interval->high));
}

struct Column {
  std::string name;
  bool is_text;
  std::vector<std::string> cells;
};

// A column that earlier rows left out goes before the one that follows it in its first row.
std::vector<Column> columns_of(const std::vector<Row>& rows) {
  std::vector<Column> columns;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    auto next = columns.end();
    for (const auto& [name, value] : rows[row] | std::views::reverse) {
      auto column = std::ranges::find(columns, name, &Column::name);
      if (column == columns.end()) {
        const bool is_text = std::holds_alternative<std::string>(value) || std::holds_alternative<bool>(value);
        column = columns.insert(next, {name, is_text, std::vector<std::string>(rows.size())});
      }
      column->cells[row] = std::visit([](const auto& held) { return show(held); }, value);
      next = column;
    }
  }
  return columns;
}

std::string show(const Table& table) {
  std::vector<std::string> lines(table.rows.size() + 1);
  for (auto& [heading, is_text, cells] : columns_of(table.rows)) {
    std::ranges::replace(heading, '_', ' ');
    cells.insert(cells.begin(), heading);
    const std::size_t width = std::ranges::max(cells, {}, &std::string::size).size();
    for (std::size_t line = 0; line < lines.size(); ++line) {
      lines[line] +=
          is_text ? fmt::format("  {:<{}}", cells[line], width) : fmt::format("  {:>{}}", cells[line], width);
    }
  }
  for (std::string& line : lines) {
    line.erase(line.find_last_not_of(' ') + 1);
  }
  return fmt::format("{}\n\n{}\n", table.title, fmt::join(lines, "\n"));
}

}  // namespace

std::string to_text(const Report& report) {
  std::vector<std::string> tables;
  for (const Table& table : report.tables) {
    if (!table.rows.empty()) {
      tables.push_back(show(table));
    }
  }
  return fmt::to_string(fmt::join(tables, "\n"));
}

}  // namespace bench
