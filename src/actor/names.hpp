#pragma once

#include <tarry/detail/cell.hpp>

#include <mutex>
#include <set>
#include <string>

namespace tarry::detail {

/// The names in use in one runtime.
class Names {
 public:
  /// Throws std::invalid_argument if the name is malformed, or taken among the children of `parent`.
  void claim(const Cell* parent, const std::string& name);
  void release(const Cell* parent, const std::string& name);

 private:
  std::mutex mutex_;
  std::set<std::pair<const Cell*, std::string>> taken_;
};

/// The path of an actor that has not been buried.
std::string path_of(const Cell& cell);

}  // namespace tarry::detail
