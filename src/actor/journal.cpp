#include "actor/journal.hpp"

#include <fmt/format.h>

#include <cstdio>

namespace tarry::detail {
namespace {

constexpr unsigned letters_before_pause = 10;
constexpr std::chrono::minutes pause{5};

}  // namespace

void Journal::log(LogLevel level, std::string_view text) noexcept {
  const std::lock_guard lock{mutex_};
  try {
    if (sink_) {
      sink_(level, text);
    } else if (level != LogLevel::info) {
      fmt::print(stderr, "tarry: {}: {}\n", level == LogLevel::error ? "error" : "warning", text);
    }
  } catch (...) {  // NOLINT(bugprone-empty-catch): there is nowhere left to report it
  }
}

void Journal::dead_letter(std::string_view what, std::string_view message, std::string_view actor,
                          std::string_view reason) noexcept {
  const std::uint64_t number = dead_letters_.fetch_add(1, std::memory_order_relaxed) + 1;
  const platform::Time now = platform::now();
  const auto is_silent = [&] { return now < silent_until_.load(std::memory_order_relaxed); };
  if (is_silent()) return;
  const std::lock_guard lock{mutex_};
  if (is_silent()) return;
  std::string text = fmt::format("dead letter {}: {} {} for {}: {}", number, what, message, actor, reason);
  if (++logged_ % letters_before_pause == 0) {
    silent_until_.store(now + pause, std::memory_order_relaxed);
    text += fmt::format(" (for the next {} minutes they are only counted)", pause.count());
  }
  log(LogLevel::warning, text);
}

}  // namespace tarry::detail
