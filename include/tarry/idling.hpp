#pragma once

#include <chrono>
#include <cstdint>

namespace tarry {

enum class IdlingMode {
  adaptive,  ///< Learns whether to spin, and for how long.
  off,       ///< Never spins.
  fixed,     ///< Spins for `IdlingSettings::delay`.
};

/// Whether a thread that has run out of messages spins before it gives up.
struct IdlingSettings {
  IdlingMode mode = IdlingMode::adaptive;

  /// How long the fixed mode spins; at most a second.
  std::chrono::nanoseconds delay{};

  /// The least share of waits that spin to take a sample; above 0 and at most 1.
  double sampling_rate = 0.002;

  /// Together they give the number of samples behind each decision. Both lie between 0 and 1.
  double confidence = 0.95;
  double error = 0.15;

  /// How many delays a decision chooses from; 1 to 64.
  unsigned buckets = 32;

  /// Takes samples more often while they find messages.
  bool greedy = true;

  /// A thread that sleeps learns from its waker when the message came, and so need not spin for samples.
  bool stamps = true;

  /// Which of the three waits may spin.
  bool mailbox = true;
  bool worker = true;
  bool reply = true;
};

/// What one kind of wait has done since its system started.
struct WaitReport {
  std::chrono::nanoseconds delay{};  ///< The longest delay that any of its threads last chose.
  std::chrono::nanoseconds cost{};   ///< What a switch costs, as measured. Zero until there has been one.
  std::chrono::nanoseconds spun{};
  std::uint64_t spins = 0;
  std::uint64_t switches_saved = 0;  ///< Spins that a message ended.
  std::uint64_t switches = 0;        ///< Waits that gave up, with or without a spin.

  [[nodiscard]] double hit_rate() const noexcept {
    return spins == 0 ? 0 : static_cast<double>(switches_saved) / static_cast<double>(spins);
  }
};

struct IdlingReport {
  WaitReport mailbox;  ///< Actors, for mail from other threads.
  WaitReport worker;   ///< Workers, for any work. Time in which one also watched a mailbox counts under `mailbox`.
  WaitReport reply;    ///< Outside threads, in `get()`.
};

}  // namespace tarry
