// The state that most actors of the workloads have in common.
#pragma once

namespace driver {

/// Adds up a known number of answers.
struct Tally {
  double sum = 0;
  int count = 0;

  /// Returns whether this answer was the last of those expected.
  bool add(double answer, int expected) {
    sum += answer;
    return ++count == expected;
  }
};

}  // namespace driver
