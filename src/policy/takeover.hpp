// Whether a worker whose thread has not come back from a handler should get another thread.
#pragma once

#include <chrono>

namespace tarry::policy {

enum class Stall { blocked, computing, descheduled };

/// Who is held up by a stall.
enum class Waiting {
  nobody,
  flooded,  ///< Only actors that the handler is still filling with mail.
  others,
};

/// Threads that have lost their workers and are still in their handlers, or the limits on them.
struct LentThreads {
  unsigned total = 0;
  unsigned computing = 0;
};

/// From the CPU time that a thread has used during `elapsed`, and whether it wants a CPU now.
Stall classify_stall(std::chrono::nanoseconds elapsed, std::chrono::nanoseconds cpu, bool runnable);

bool has_room(Stall stall, LentThreads lent, LentThreads limit);

bool should_take_over(Stall stall, Waiting waiting, std::chrono::nanoseconds elapsed);

}  // namespace tarry::policy
