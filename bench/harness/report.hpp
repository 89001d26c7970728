// What a command found, in one shape that prints both as tables and as JSON.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "harness/statistics.hpp"

namespace bench {

using Value = std::variant<bool, std::int64_t, double, std::string, Estimate>;

struct Cell {
  std::string column;  ///< In snake_case: the key in JSON, and the heading in a table.
  Value value;
};

/// A row may leave out any column.
using Row = std::vector<Cell>;

struct Table {
  std::string key;    ///< Names the table in JSON.
  std::string title;  ///< Explains the table to a reader.
  std::vector<Row> rows;
};

struct Report {
  std::vector<Table> tables;
  bool verified;  ///< Whether Tarry gave the right result in every run.
};

/// Aligned columns under each title. A table without rows is left out.
std::string to_text(const Report& report);

/// One object, which maps each table's key to an array with an object for each row.
std::string to_json(const Report& report);

}  // namespace bench
