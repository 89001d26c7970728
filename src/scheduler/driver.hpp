#pragma once

#include "platform/clock.hpp"

#include <tarry/detail/cell.hpp>
#include <tarry/detail/rendezvous.hpp>

#include <vector>

namespace tarry::scheduler {

class Dispatcher;

/// Stands in for a dispatcher's threads and its clock: whoever waits for the actors runs them.
///
/// It never takes a lease, so its turns are those of a thread that has lost its worker. Every send then goes by the
/// shared lane, which refuses a stale reference at once, and so nothing depends on which cells have been reused.
class Driver {
 public:
  /// It belongs to the calling thread. Throws std::logic_error if that has one already, or is in a handler.
  Driver();
  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;
  virtual ~Driver();

  /// The calling thread's, or null.
  static Driver* current() noexcept { return current_; }

  /// Occupies all the workers.
  void attach(Dispatcher& dispatcher) noexcept;

  [[nodiscard]] platform::Time now() const noexcept { return now_; }

  /// These take the place of the waits of the same names.
  virtual bool wait_until_quiet(platform::Time deadline) = 0;
  virtual bool wait_for_reply(const detail::Rendezvous<>& rendezvous, platform::Duration timeout) = 0;

 protected:
  void set_time(platform::Time time) noexcept { now_ = time; }
  [[nodiscard]] platform::Time next_alarm() const noexcept;
  [[nodiscard]] bool has_vital_alarms() const noexcept;

  /// Rings the alarms that are due, and gives the actors that have become ready. Each is owed a turn.
  [[nodiscard]] std::vector<detail::Cell*> take_ready() const;

  /// The halves of a turn of one message. Other actors may run in between.
  static void begin_turn(detail::Cell& cell) noexcept;
  static void end_turn(detail::Cell& cell) noexcept;

 private:
  class InTurn;

  static constinit thread_local Driver* current_ [[gnu::tls_model("initial-exec")]];

  Dispatcher* dispatcher_ = nullptr;
  platform::Time now_{};
};

}  // namespace tarry::scheduler
