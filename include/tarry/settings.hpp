#pragma once

#include <tarry/idling.hpp>
#include <tarry/log.hpp>

namespace tarry {

/// What decides where actors live.
enum class Balancing {
  measured_load,  ///< Evens out measured time, and keeps actors that talk together.
  message_count,  ///< Kontraktor's rule: a worker that goes long without a rest sheds its most backlogged actors.
  fixed,          ///< Deals new actors to the workers in turn, and never moves them.
};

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

  Balancing balancing = Balancing::measured_load;

  /// For `Balancing::message_count`: how many messages without a rest make a worker overloaded.
  unsigned overload_threshold = 1000;

  /// Keeps each worker on one CPU of the affinity mask, in order.
  bool pin_workers = false;

  /// Where the log goes. Without a sink, warnings and errors go to standard error.
  LogSink log{};
};

}  // namespace tarry
