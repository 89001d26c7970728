// Summaries of noisy timings that assume nothing about their distribution.
#pragma once

#include <optional>
#include <span>
#include <vector>

namespace bench {

struct Interval {
  double low;
  double high;
};

/// The median of a sample, and where the true median lies with at least 95% confidence.
struct Estimate {
  double median;
  std::optional<Interval> interval;  ///< Fewer than six values cannot give that confidence.
};

/// `values` must not be empty.
double median(std::vector<double> values);

/// `values` must not be empty. The interval is the sign test's, so its ends are two of the values.
Estimate estimate(std::vector<double> values);

/// Divides two series round by round, which cancels what slowed both in the same round.
std::vector<double> paired_ratios(std::span<const double> numerators, std::span<const double> denominators);

/// Each round's geometric mean over one or more series of the same length.
std::vector<double> geometric_means(std::span<const std::vector<double>> series);

}  // namespace bench
