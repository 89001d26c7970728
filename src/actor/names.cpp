#include "actor/names.hpp"

#include "actor/extras.hpp"

#include <fmt/format.h>

#include <ranges>
#include <vector>

namespace tarry::detail {

void Names::claim(const Cell* parent, const std::string& name) {
  if (name.find('/') != std::string::npos) {
    throw std::invalid_argument{fmt::format("tarry: the actor name \"{}\" contains a '/'", name)};
  }
  const std::lock_guard lock{mutex_};
  if (!taken_.emplace(parent, name).second) {
    throw std::invalid_argument{
        fmt::format("tarry: there is already an actor at {}/{}", parent != nullptr ? path_of(*parent) : "", name)};
  }
}

void Names::release(const Cell* parent, const std::string& name) {
  const std::lock_guard lock{mutex_};
  taken_.erase({parent, name});
}

std::string path_of(const Cell& cell) {
  std::vector<const Cell*> lineage;
  for (const Cell* at = &cell; at != nullptr; at = at->body->parent) lineage.push_back(at);
  std::string path;
  for (const Cell* at : std::views::reverse(lineage)) {
    const Extras* const extras = find_extras(*at->body);
    path += extras != nullptr && !extras->name.empty()
                ? "/" + extras->name
                : fmt::format("/${}", at->generation.load(std::memory_order_relaxed) / generation_step);
  }
  return path;
}

}  // namespace tarry::detail
