#pragma once

#include "scheduler/driver.hpp"

#include <tarry/testkit/simulation.hpp>

#include <deque>
#include <random>

namespace tarry::testkit {

/// Decides who takes each step of a simulation, and when time passes.
class Stage final : public scheduler::Driver {
 public:
  explicit Stage(const Options& options) : max_steps_{options.max_steps}, random_{options.seed} {}

  bool step();

  /// Returns false at the time-out. Throws `Failure` after too many steps, or if it would wait for ever.
  bool run_until(const std::function<bool()>& condition, platform::Duration timeout);

  [[nodiscard]] const std::deque<Step>& trace() const noexcept { return trace_; }

 private:
  enum class Outcome { met, timed_out, out_of_steps };

  struct Ready {
    detail::Cell* cell;
    std::uint64_t id;
    bool is_mid_turn = false;
  };

  bool wait_until_quiet(platform::Time deadline) override;
  bool wait_for_reply(const detail::Rendezvous<>& rendezvous, platform::Duration timeout) override;

  Outcome run(const std::function<bool()>& condition, platform::Time deadline);
  void gather();
  Ready choose();
  void take_step();
  [[nodiscard]] std::uint64_t number_of(const Ready& actor) const noexcept { return actor.id - first_id_ + 1; }

  const std::uint64_t max_steps_;
  std::mt19937_64 random_;  // Used without a distribution, since those differ between standard libraries.
  const std::uint64_t draws_ = std::uint64_t{1} << (random_() % 5);
  const std::uint64_t salt_ = random_();
  std::uint64_t first_id_ = ~std::uint64_t{0};
  std::vector<Ready> ready_;
  std::deque<Step> trace_;
};

}  // namespace tarry::testkit
