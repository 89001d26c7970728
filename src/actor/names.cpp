#include "actor/names.hpp"

#include "actor/extras.hpp"
#include "actor/family.hpp"

#include <fmt/format.h>

#include <ranges>
#include <vector>

namespace tarry::detail {

Names::Claim Names::claim(const Cell* parent, const std::string& name, Cell& cell) {
  if (name.find('/') != std::string::npos) {
    throw std::invalid_argument{fmt::format("tarry: the actor name \"{}\" contains a '/'", name)};
  }
  Claim lock{mutex_};
  if (!taken_.try_emplace({parent, name}, &cell).second) {
    throw std::invalid_argument{
        fmt::format("tarry: there is already an actor at {}/{}", parent != nullptr ? path_of(*parent) : "", name)};
  }
  return lock;
}

void Names::release(const Cell* parent, const std::string& name) {
  const std::lock_guard lock{mutex_};
  taken_.erase({parent, name});
}

Handle Names::find(const ActorType* type, std::string_view path) {
  const std::lock_guard lock{mutex_};
  Cell* cell = nullptr;
  while (path.starts_with('/')) {
    const std::string_view name = path.substr(1, path.find('/', 1) - 1);
    const auto child = taken_.find({cell, std::string{name}});
    if (child == taken_.end()) return {};
    cell = child->second;
    path.remove_prefix(1 + name.size());
  }
  return cell != nullptr && (type == nullptr || type == cell->body->type) ? handle_of(*cell) : Handle{};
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
