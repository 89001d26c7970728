// The parts of tarry-bench idling, and the settings that they compare.
#pragma once

#include <tarry/settings.hpp>

#include <array>
#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "drivers/load.hpp"
#include "harness/report.hpp"
#include "programs/placement.hpp"

namespace bench::idling {

struct Options {
  std::vector<std::string> parts;
  std::vector<std::string> drivers;
  std::vector<std::string> benchmarks;
  std::vector<std::string> rates;
  std::vector<std::string> plots;  ///< Folders.
  int runs = 7;
};

struct Step {
  std::string_view name;
  double rate;
  int requests;
};

/// The rates of a sweep.
inline constexpr std::array<Step, 8> steps{{{"10", 10, 20},
                                            {"100", 100, 50},
                                            {"1k", 1e3, 200},
                                            {"10k", 1e4, 1'000},
                                            {"30k", 3e4, 2'000},
                                            {"100k", 1e5, 4'000},
                                            {"300k", 3e5, 6'000},
                                            {"saturated", 0, 2'000}}};

struct Variant {
  std::string name;
  tarry::IdlingSettings idling;

  /// Two workers even on one core, so that actors can be held apart there too.
  [[nodiscard]] tarry::Settings settings() const { return {.max_workers = 2, .idling = idling}; }
};

inline Variant adaptive() { return {"default", {}}; }
inline Variant off() { return {"off", {.mode = tarry::IdlingMode::off}}; }
inline Variant sampled() { return {"sampled", {.greedy = false, .stamps = false}}; }
inline Variant greedy() { return {"greedy", {.stamps = false}}; }

inline Variant fixed(int microseconds) {
  return {"fixed_" + std::to_string(microseconds) + "us",
          {.mode = tarry::IdlingMode::fixed, .delay = std::chrono::microseconds{microseconds}}};
}

std::vector<std::string> paper_names();

/// Each throws if a run on Tarry gives a wrong result.
std::vector<Table> paper_benchmarks(Placement placement, const Options& options);
std::vector<Table> back_to_back(const Options& options);
std::vector<Table> thousand_a_second(const Options& options);
std::vector<Table> sweep(driver::Arrivals arrivals, const Options& options);
std::vector<Table> waste(driver::Arrivals arrivals, const Options& options);
std::vector<Table> switching(const Options& options);

}  // namespace bench::idling
