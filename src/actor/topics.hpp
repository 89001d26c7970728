#pragma once

#include <tarry/detail/channel.hpp>

#include <map>
#include <mutex>
#include <string>

namespace tarry::detail {

/// One runtime's topics, by type and name. Those that nobody holds or subscribes to are dropped as new ones come.
class Topics {
 public:
  Channel find_or_add(const void* type, std::string_view name);

  /// How many it holds memory for.
  [[nodiscard]] std::size_t footprint();

 private:
  std::mutex mutex_;
  std::map<std::pair<const void*, std::string>, Channel> channels_;
  std::size_t sweep_at_ = 0;
};

}  // namespace tarry::detail
