#include "actor/topics.hpp"

#include "actor/sweep.hpp"

namespace tarry::detail {

Channel Topics::find_or_add(const void* type, std::string_view name) {
  const std::lock_guard lock{mutex_};
  if (channels_.size() >= sweep_at_) {
    // An unused channel stays so meanwhile, since the only way to it is through this lock.
    std::erase_if(channels_, [](const auto& entry) { return entry.second.is_unused(); });
    sweep_at_ = next_sweep_at(channels_.size());
  }
  return channels_[{type, std::string{name}}];
}

std::size_t Topics::footprint() {
  const std::lock_guard lock{mutex_};
  return channels_.size();
}

}  // namespace tarry::detail
