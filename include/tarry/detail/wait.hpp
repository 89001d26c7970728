#pragma once

#include <tarry/detail/cell.hpp>

#include <chrono>
#include <coroutine>

namespace tarry::detail {

struct Job;

/// Names one of an actor's timers or waits. It goes stale, harmlessly, when that ends.
struct Ticket {
  std::size_t index = 0;
  std::uint64_t serial = 0;
};

/// What a replier needs to resume a coroutine.
struct Waker {
  Handle actor;
  Ticket ticket;
  Kind* kind = nullptr;
};

/// A suspended coroutine's place in its actor's agenda. It lives in the coroutine's frame, and ends with it.
class Wait {
 public:
  Wait() = default;
  Wait(const Wait&) = delete;
  Wait& operator=(const Wait&) = delete;
  ~Wait() { end(); }

  /// Resumes `waiting` after `delay`, unless `asked` uses the `waker` that this fills in first.
  void begin(std::coroutine_handle<> waiting, std::chrono::nanoseconds delay, Handle asked = {},
             Waker* waker = nullptr);

  void end() noexcept {
    if (job != nullptr) leave_agenda();
  }

  Job* job = nullptr;  ///< Null unless it is waiting.
  std::coroutine_handle<> coroutine;
  Ticket ticket;
  Handle target;
  std::chrono::nanoseconds after_probe{};  ///< What is left of the time-out once it has looked for a cycle.

 private:
  void leave_agenda() noexcept;
};

}  // namespace tarry::detail
