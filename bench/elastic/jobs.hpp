// Work of a known length, and the actor that does it.
#pragma once

#include <chrono>
#include <latch>

namespace bench::elastic {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

inline double milliseconds_since(Clock::time_point start) { return Milliseconds{Clock::now() - start}.count(); }

/// Uses this much CPU time, however many threads share the CPU.
void compute_for(std::chrono::microseconds time);

/// Each length is a type of its own, as different kinds of work would be.
template <int microseconds>
struct Job {
  static constexpr std::chrono::microseconds length{microseconds};
  std::latch* done;
};

struct Labourer {
  template <int microseconds>
  void on(Job<microseconds> job) const {
    compute_for(job.length);
    job.done->count_down();
  }
};

}  // namespace bench::elastic
