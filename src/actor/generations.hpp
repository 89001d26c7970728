// Hands out generations that are never reused, and finds the runtime that one came from.
#pragma once

#include <tarry/detail/cell.hpp>

#include <functional>

namespace tarry::detail {

class Runtime;

/// A runtime's share of the generations.
class Generations {
 public:
  explicit Generations(Runtime& owner);
  Generations(const Generations&) = delete;
  Generations& operator=(const Generations&) = delete;
  ~Generations();

  /// From any thread.
  Generation next() {
    if (run_.identity != identity_ || run_.next % run_size == 0) [[unlikely]] {
      run_ = {.identity = identity_, .next = take_run()};
    }
    return std::exchange(run_.next, run_.next + generation_step);
  }

  /// Calls `visit` with the runtime that issued `generation`, which is kept alive meanwhile, unless it has gone.
  static void with_owner(Generation generation, const std::function<void(Runtime&)>& visit);

  /// Generations of the same range, which is never 0, come from the same runtime.
  static Generation range_of(Generation generation) noexcept;

 private:
  struct Run {
    Generation identity = 0;
    Generation next = 0;
  };

  static constexpr Generation run_size = generation_step << 12;
  static constinit thread_local Run run_ [[gnu::tls_model("initial-exec")]];

  void claim_range();
  Generation take_run();

  Runtime& owner_;
  Generation next_ = 0;  // Under the registry's lock, as is the rest.
  Generation identity_;  // Never reused, unlike the address.
  int visitors_ = 0;
};

}  // namespace tarry::detail
