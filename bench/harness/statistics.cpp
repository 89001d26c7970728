#include "harness/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <iterator>
#include <numbers>

namespace bench {
namespace {

// The true median lies below the value of rank r (from 1) when fewer than r values fall below it, and each does so
// with probability 1/2. Returns the highest rank for which that chance is within one tail's share, or 0 if none is.
std::size_t interval_rank(std::size_t size) {
  constexpr double tail = 0.025;
  double log_chance = -static_cast<double>(size) * std::numbers::ln2;  // A logarithm, as 2^-size can underflow.
  double total = std::exp(log_chance);
  std::size_t rank = 0;
  while (total <= tail) {
    log_chance += std::log(static_cast<double>(size - rank) / static_cast<double>(rank + 1));
    total += std::exp(log_chance);
    ++rank;
  }
  return rank;
}

}  // namespace

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values.at((values.size() - 1) / 2) + values.at(values.size() / 2)) / 2;
}

Estimate estimate(std::vector<double> values) {
  std::ranges::sort(values);
  Estimate result{.median = median(values), .interval = std::nullopt};
  if (const std::size_t rank = interval_rank(values.size()); rank > 0) {
    result.interval = Interval{.low = values[rank - 1], .high = values[values.size() - rank]};
  }
  return result;
}

std::vector<double> paired_ratios(std::span<const double> numerators, std::span<const double> denominators) {
  std::vector<double> ratios;
  std::ranges::transform(numerators, denominators, std::back_inserter(ratios), std::divides{});
  return ratios;
}

std::vector<double> geometric_means(std::span<const std::vector<double>> series) {
  const double exponent = 1.0 / static_cast<double>(series.size());
  std::vector<double> means(series.front().size(), 1.0);
  for (const std::vector<double>& values : series) {
    std::ranges::transform(means, values, means.begin(),
                           [&](double mean, double value) { return mean * std::pow(value, exponent); });
  }
  return means;
}

}  // namespace bench
