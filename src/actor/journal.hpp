#pragma once

#include "platform/clock.hpp"

#include <tarry/log.hpp>

#include <atomic>
#include <cstdint>
#include <mutex>

namespace tarry::detail {

/// A runtime's log, and its count of dead letters.
class Journal {
 public:
  explicit Journal(const LogSink& sink) : sink_{sink} {}

  void log(LogLevel level, std::string_view text) noexcept;

  /// Counts one, and logs it unless too many have been lately. `what` is "message" or "reply to".
  void dead_letter(std::string_view what, std::string_view message, std::string_view actor,
                   std::string_view reason) noexcept;

  [[nodiscard]] std::uint64_t dead_letters() const noexcept { return dead_letters_.load(std::memory_order_relaxed); }

 private:
  const LogSink& sink_;
  std::recursive_mutex mutex_;  // A sink may send, and its message may be a dead letter.
  std::atomic<std::uint64_t> dead_letters_{0};
  std::atomic<platform::Time> silent_until_{};
  unsigned logged_ = 0;
};

}  // namespace tarry::detail
