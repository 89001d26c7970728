#pragma once

#include <tarry/detail/wait.hpp>

namespace tarry {

/// A timer of `Self::after` or `Self::every`. It is a plain value: dropping it leaves the timer running.
class Timer {
 public:
  Timer() = default;
  Timer(detail::Handle actor, detail::Ticket ticket) noexcept : actor_{actor}, ticket_{ticket} {}

  /// Called by the timer's actor, it ensures that the handler is not called again, even if the timer is already due.
  /// From anywhere else it takes effect like a message. It does nothing to a timer that has ended.
  void cancel() const;

 private:
  detail::Handle actor_;
  detail::Ticket ticket_;
};

}  // namespace tarry
