#pragma once

#include <tarry/detail/cell.hpp>
#include <tarry/log.hpp>

#include <string>

namespace tarry::scheduler {

/// What the scheduler needs from the layer that knows what actors are. All but bury(), describe() and anchor_of() run
/// outside the lease.
class Host {
 public:
  /// Consumes the payload of a message whose generation is not the cell's: its actor is stopping, or has gone.
  virtual void divert(detail::Cell& cell, detail::Message* message) noexcept = 0;

  /// Takes the exception that is being handled, which a message of `kind` threw.
  virtual void fail(detail::Cell& cell, const detail::Kind& kind) noexcept = 0;

  /// Ends each turn of an actor that is stopping.
  virtual void continue_stopping(detail::Cell& cell) noexcept = 0;

  /// Takes the cell of an actor that has ended and whose mailbox has closed. The caller is inside `here`.
  virtual void bury(detail::Cell& cell, detail::Home& here) noexcept = 0;

  /// Names an actor that has not been buried, from any thread.
  [[nodiscard]] virtual std::string describe(const detail::Cell& cell) const = 0;

  /// The actor that this one lives beside, if any. The caller is inside the cell's home.
  [[nodiscard]] virtual detail::Handle anchor_of(const detail::Cell& cell) const noexcept = 0;

  virtual void log(LogLevel level, std::string_view text) noexcept = 0;

 protected:
  ~Host() = default;
};

}  // namespace tarry::scheduler
