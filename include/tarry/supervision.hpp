#pragma once

#include <chrono>
#include <exception>
#include <vector>

namespace tarry {

/// What to do about an exception that no asker received.
enum class Directive {
  restart,   ///< Stop the children, destroy the object and construct a new one. The reference and the mail stay.
  resume,    ///< Keep the object, and go on with the next message.
  stop,      ///< End the actor.
  escalate,  ///< End the actor, and fail its parent with the same exception.
};

enum class Strategy {
  one_for_one,  ///< A directive applies to the actor that failed.
  all_for_one,  ///< A restart or a stop also applies to each sibling that has this strategy.
};

/// The directive for one type of exception. `on_exception` makes one.
struct Rule {
  bool (*matches)(const std::exception_ptr&);
  Directive directive;
};

/// Matches an `Exception`, or anything derived from it.
template <class Exception>
Rule on_exception(Directive directive) {
  const auto matches = [](const std::exception_ptr& exception) {
    try {
      std::rethrow_exception(exception);
    } catch (const Exception&) {
      return true;
    } catch (...) {
      return false;
    }
  };
  return {matches, directive};
}

/// The pause before a restart. After k restarts in the window it is min(`max`, `min` x 2^k), and up to `jitter` of that
/// more.
struct Backoff {
  std::chrono::nanoseconds min{0};
  std::chrono::nanoseconds max = std::chrono::seconds{30};
  double jitter = 0.2;
};

/// The first argument of `spawn_supervised`.
struct Supervision {
  std::vector<Rule> rules{};  ///< The first that matches decides.
  Directive otherwise = Directive::restart;
  Strategy strategy = Strategy::one_for_one;

  /// One restart more than this within `window` stops the actor instead. A window opens with its first failure.
  unsigned max_restarts = 10;
  std::chrono::nanoseconds window = std::chrono::minutes{1};

  Backoff backoff{};
};

}  // namespace tarry
