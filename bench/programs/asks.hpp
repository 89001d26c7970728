// The programs that time single round trips.
#pragma once

#include <tarry/settings.hpp>

#include <chrono>
#include <cstdint>

#include "drivers/load.hpp"

namespace bench {

struct RoundTrips {
  driver::Latency latency;
  tarry::IdlingReport idling;  ///< Its counts leave out the warm-up.
  int count;
};

/// The ask workload of drivers/load.hpp.
RoundTrips run_asks(const driver::Load& load, const tarry::Settings& settings);

/// Ping-pong between actors that are held on two workers.
RoundTrips run_held_pingpong(int round_trips, const tarry::Settings& settings);

/// How long a system took to follow a change of load.
struct Lag {
  std::chrono::nanoseconds time;
  std::int64_t requests;
  bool followed;
};

struct Lags {
  Lag to_busy;    ///< From 2,000 asks a second to back to back, until 100 in a row cause no sleep.
  Lag to_sparse;  ///< The other way, until the worker's delay is zero.
};

Lags run_switch(const tarry::Settings& settings);

}  // namespace bench
