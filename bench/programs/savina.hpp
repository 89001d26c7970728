// The micro-benchmarks of the Savina suite (Imam and Sarkar, AGERE 2014). The default sizes are the suite's.
//
// Each function is one whole run, timed from the start of the system to its end. It throws if a check fails.
#pragma once

#include <tarry/settings.hpp>

#include <chrono>
#include <cstdint>
#include <string_view>
#include <vector>

#include "programs/placement.hpp"

namespace bench::savina {

/// How long a run took, and how much it did.
struct Run {
  std::chrono::nanoseconds time;
  std::int64_t units;
  std::string_view unit;
};

struct PingPong {
  int pings = 40'000;
  Placement placement = Placement::free;
};

/// Not of the suite: Prokopec (Euro-Par 2017) added it.
struct StreamingPingPong {
  int pings = 25'000;
  int window = 128;  ///< How many are under way at once.
  Placement placement = Placement::free;
};

struct ThreadRing {
  int actors = 100;
  int hops = 100'000;
  Placement placement = Placement::free;
};

struct Counting {
  int increments = 1'000'000;
  Placement placement = Placement::free;
};

struct ForkJoinThroughput {
  int actors = 60;
  int passes = 10'000;
  Placement placement = Placement::free;
};

struct ForkJoinCreation {
  int actors = 40'000;
  Placement placement = Placement::free;
};

struct Fibonacci {
  int index = 25;
  Placement placement = Placement::free;
};

struct Chameneos {
  int creatures = 100;
  int meetings = 200'000;
};

struct Big {
  int actors = 120;
  int pings = 20'000;  ///< From each actor.
  Placement placement = Placement::free;

  /// How many pings each actor must receive, worked out without actors.
  [[nodiscard]] std::vector<std::int64_t> expected_pings() const;
};

Run run(const PingPong& sizes, const tarry::Settings& settings);
Run run(const StreamingPingPong& sizes, const tarry::Settings& settings);
Run run(const ThreadRing& sizes, const tarry::Settings& settings);
Run run(const Counting& sizes, const tarry::Settings& settings);
Run run(const ForkJoinThroughput& sizes, const tarry::Settings& settings);
Run run(const ForkJoinCreation& sizes, const tarry::Settings& settings);
Run run(const Fibonacci& sizes, const tarry::Settings& settings);
Run run(const Chameneos& sizes, const tarry::Settings& settings);
Run run(const Big& sizes, const tarry::Settings& settings);

}  // namespace bench::savina
