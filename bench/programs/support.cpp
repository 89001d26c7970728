#include "programs/support.hpp"

#include <fmt/core.h>

#include <stdexcept>

namespace bench {

void check(std::string_view what, std::int64_t actual, std::int64_t expected) {
  if (actual != expected) {
    throw std::runtime_error{fmt::format("{}: {} instead of {}", what, actual, expected)};
  }
}

std::chrono::nanoseconds time_system(const tarry::Settings& settings,
                                     const std::function<void(tarry::System&)>& program) {
  const auto start = std::chrono::steady_clock::now();
  {
    tarry::System system{settings};
    program(system);
  }
  return std::chrono::steady_clock::now() - start;
}

double cost_of_each(std::string_view what, driver::Sample sample, int count) {
  check(what, static_cast<std::int64_t>(sample.result), count);
  return static_cast<double>(sample.time.count()) / count;
}

void settle(tarry::System& system) {
  struct Latecomer {};
  const auto latecomer = system.spawn<Latecomer>();
  latecomer.stop();
  latecomer.join();
}

}  // namespace bench
