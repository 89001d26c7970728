#pragma once

#include <tarry/system.hpp>

namespace tarry::testkit {

class Stage;

/// What the test kit throws when the actors do not do what a test waits for.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Options {
  /// Decides which ready actor takes each step.
  std::uint64_t seed = 1;

  /// The most steps that one call may take. It turns an endless exchange into a `Failure`.
  std::uint64_t max_steps = 1'000'000;

  /// `throughput` is always 1, and a `max_workers` of 0 means 1.
  Settings settings{};
};

/// One message, as its actor took it from the mailbox. The runtime's own messages are steps too.
struct Step {
  std::chrono::nanoseconds time;
  std::uint64_t actor;  ///< Counted from 1, in order of spawning.
  std::string_view actor_type;
  std::string_view message_type;

  bool operator==(const Step&) const = default;
};

/// Such as `1.5s Account#2 <- Deposit`.
std::string to_string(const Step& step);

/// A `System` whose actors run on the thread that made it, in virtual time, and only while that thread waits: in the
/// calls below, a probe's, `get()`, `join()` or `shutdown()`. Time passes only when no actor is ready. A thread has one
/// simulation at a time, and must not wait for another system's actors meanwhile.
class Simulation : public System {
 public:
  explicit Simulation(Options options = {});

  /// Shuts down, and allows a virtual day for it.
  ~Simulation();

  /// Runs one message of one ready actor. Returns false if none is ready.
  bool step();

  /// Runs until no actor is ready. No time passes.
  void run_until_idle() { advance(std::chrono::seconds{0}); }

  /// Runs everything that is ready, or becomes due within `duration`.
  template <class Rep, class Period>
  void advance(std::chrono::duration<Rep, Period> duration) {
    static_cast<void>(run_until([] { return false; }, duration));
  }

  /// Runs until `condition` holds, which it tests before each step. Returns false if `timeout` passes first.
  template <class Rep, class Period>
  [[nodiscard]] bool run_until(const std::function<bool()>& condition, std::chrono::duration<Rep, Period> timeout) {
    return run_within(condition, detail::to_delay(timeout));
  }

  /// The virtual time since the start.
  [[nodiscard]] std::chrono::nanoseconds now() const noexcept;

  /// The last 10,000 steps, oldest first.
  [[nodiscard]] std::vector<Step> trace() const;

 private:
  Simulation(Stage* stage, Settings&& settings);
  bool run_within(const std::function<bool()>& condition, std::chrono::nanoseconds timeout);

  Stage& stage_;  // The runtime owns it, since its destructor still runs actors.
};

}  // namespace tarry::testkit
