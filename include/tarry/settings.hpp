#pragma once

#include <tarry/idling.hpp>
#include <tarry/log.hpp>

namespace tarry {

/// How a `System` runs. The defaults need no tuning.
struct Settings {
  /// The most workers that run actors. 0 follows the CPU affinity mask and the cgroup quota.
  unsigned max_workers = 0;

  /// The most threads that may stay behind in long handlers while their workers go on. Of those that compute rather
  /// than block, there is one for each CPU at most. 0 turns takeover off.
  unsigned max_extra_threads = 256;

  /// The most messages that an actor handles in one turn; at least 1. Slow messages end a turn sooner.
  unsigned throughput = 256;

  /// Whether a thread spins before it sleeps.
  IdlingSettings idling{};

  /// Where the log goes. Without a sink, warnings and errors go to standard error.
  LogSink log{};
};

}  // namespace tarry
