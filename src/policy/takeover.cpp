#include "policy/takeover.hpp"

namespace tarry::policy {
namespace {

using namespace std::chrono_literals;

// A thread that has used this much since it was last seen to move has a long handler, however crowded the machine.
constexpr auto long_computation = 500us;

// A flood is several times cheaper through the private lanes, so its receivers wait. A guess, which bounds what an
// endless one piles up to a few hundred megabytes.
constexpr auto flood_patience = 50ms;

}  // namespace

Stall classify_stall(std::chrono::nanoseconds elapsed, std::chrono::nanoseconds cpu, bool runnable) {
  if (cpu >= long_computation && (runnable || 2 * cpu >= elapsed)) return Stall::computing;
  return runnable ? Stall::descheduled : Stall::blocked;
}

bool has_room(Stall stall, LentThreads lent, LentThreads limit) {
  return lent.total < limit.total && (stall == Stall::blocked || lent.computing < limit.computing);
}

bool should_take_over(Stall stall, Waiting waiting, std::chrono::nanoseconds elapsed) {
  switch (stall) {
    case Stall::blocked: return true;  // Even if nobody waits: the worker can then sleep, and the watcher with it.
    case Stall::computing:
      return waiting == Waiting::others || (waiting == Waiting::flooded && elapsed >= flood_patience);
    case Stall::descheduled: break;  // Another thread would only join the queue for a CPU.
  }
  return false;
}

}  // namespace tarry::policy
