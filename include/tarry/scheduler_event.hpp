#pragma once

#include <chrono>
#include <cstddef>
#include <string>

namespace tarry {

enum class SchedulerAction { scale_out, move, drain, takeover, retirement };

/// One decision of the scheduler.
struct SchedulerEvent {
  SchedulerAction action;
  unsigned worker = 0;     ///< The worker that started, gave actors away, changed thread or retired.
  unsigned to = 0;         ///< Of a move or a drain: the worker that takes the actors.
  std::size_t actors = 0;  ///< Of a move: how many they were.
  std::string reason{};
  std::chrono::steady_clock::time_point time = std::chrono::steady_clock::now();
};

}  // namespace tarry
