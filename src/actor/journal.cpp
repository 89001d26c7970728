#include "actor/journal.hpp"

#include <tarry/detail/directory.hpp>

#include <fmt/format.h>

#include <cstdio>

namespace tarry::detail {
namespace {

constexpr unsigned letters_before_pause = 10;
constexpr std::chrono::minutes pause{5};

const char* explain(DeadLetter::Reason reason) {
  switch (reason) {
    case DeadLetter::Reason::empty_reference: return "the reference is empty";
    case DeadLetter::Reason::late_reply: return "the asker has stopped waiting";
    case DeadLetter::Reason::stopped: break;
  }
  return "the actor has stopped";
}

}  // namespace

Journal::Journal(const LogSink& sink, Topics& topics)
    : sink_{sink}, events_{topics.find_or_add(&type_tag<DeadLetter>, {})} {}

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

void Journal::dead_letter(const DeadLetter& letter) noexcept {
  const std::uint64_t number = dead_letters_.fetch_add(1, std::memory_order_relaxed) + 1;
  if (letter.message != type_name<DeadLetter>()) events_.publish(letter);
  const platform::Time now = platform::now();
  const auto is_silent = [&] { return now < silent_until_.load(std::memory_order_relaxed); };
  if (is_silent()) return;
  const std::lock_guard lock{mutex_};
  if (is_silent()) return;
  const char* const what = letter.reason == DeadLetter::Reason::late_reply ? "reply to" : "message";
  std::string text = fmt::format("dead letter {}: {} {} for {}: {}", number, what, letter.message, letter.actor,
                                 explain(letter.reason));
  if (++logged_ % letters_before_pause == 0) {
    silent_until_.store(now + pause, std::memory_order_relaxed);
    text += fmt::format(" (for the next {} minutes they are only counted)", pause.count());
  }
  log(LogLevel::warning, text);
}

}  // namespace tarry::detail
