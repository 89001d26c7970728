#pragma once

namespace tarry {

/// Catches SIGINT and SIGTERM from its construction on, whichever thread they reach. A process has one at a time: the
/// constructor of a second throws `std::logic_error`.
class StopSignal {
 public:
  StopSignal();
  StopSignal(const StopSignal&) = delete;
  StopSignal& operator=(const StopSignal&) = delete;
  ~StopSignal();

  /// Blocks until one has come, and returns its number. The signals then do what they did before, so a second Ctrl-C
  /// ends a shutdown that hangs.
  int wait();

 private:
  int caught_ = 0;
};

}  // namespace tarry
