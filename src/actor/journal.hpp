#pragma once

#include "actor/topics.hpp"
#include "platform/clock.hpp"

#include <tarry/dead_letter.hpp>
#include <tarry/log.hpp>
#include <tarry/topic.hpp>

#include <atomic>
#include <cstdint>
#include <mutex>

namespace tarry::detail {

/// A runtime's log, and its dead letters.
class Journal {
 public:
  Journal(const LogSink& sink, Topics& topics);

  void log(LogLevel level, std::string_view text) noexcept;

  /// Counts one, publishes it, and logs it unless too many have been lately.
  void dead_letter(const DeadLetter& letter) noexcept;

  [[nodiscard]] std::uint64_t dead_letters() const noexcept { return dead_letters_.load(std::memory_order_relaxed); }

 private:
  const LogSink& sink_;
  const Topic<DeadLetter> events_;
  std::recursive_mutex mutex_;  // A sink may send, and its message may be a dead letter.
  std::atomic<std::uint64_t> dead_letters_{0};
  std::atomic<platform::Time> silent_until_{};
  unsigned logged_ = 0;
};

}  // namespace tarry::detail
