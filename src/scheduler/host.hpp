#pragma once

#include <tarry/detail/cell.hpp>
#include <tarry/log.hpp>

#include <string>

namespace tarry::scheduler {

/// What the scheduler needs from the layer that knows what actors are. All but ring(), bury(), describe() and
/// anchor_of() run outside the lease.
class Host {
 public:
  /// Consumes the payload of a message whose generation is not the cell's: its actor is gated, stopping or gone.
  virtual void divert(detail::Cell& cell, detail::Message* message) noexcept = 0;

  /// Takes the exception that is being handled, which a message of `kind` threw.
  virtual void fail(detail::Cell& cell, const detail::Kind& kind) noexcept = 0;

  /// Ends each turn of an actor that is not in the running phase.
  virtual void continue_turn(detail::Cell& cell) noexcept = 0;

  /// Comes before each message, of kind `next`, once the dispatcher's work has been abandoned.
  virtual void abandon(detail::Cell& cell, const detail::Kind& next) noexcept = 0;

  /// Tells an actor that its alarm is due. The caller is inside `here`. With null it goes by the shared lane.
  virtual void ring(detail::Handle actor, detail::Home* here) noexcept = 0;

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
