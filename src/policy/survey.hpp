// What a balancer is told, and what it answers.
#pragma once

#include <chrono>
#include <cstdint>
#include <vector>

namespace tarry::policy {

/// An actor, and where it lives when the survey is taken.
struct Resident {
  std::uint64_t id = 0;  ///< Zero for nobody, and for an actor that has ended.
  void* cell = nullptr;  ///< Means nothing to a policy.
  unsigned worker = 0;
  bool movable = true;
};

/// One message, drawn with a chance in proportion to its cost. It stands for all that its worker did since the last.
struct Sample {
  Resident actor{};
  Resident peer{};  ///< An actor that the message's handler sent to, if any was seen.
  std::chrono::nanoseconds time{};
  double messages = 1;
  double sends = 0;                   ///< By those messages. `peer` stands for all their receivers.
  std::uint64_t backlog = 0;          ///< The messages left in the actor's mailbox.
  std::chrono::nanoseconds queued{};  ///< That backlog times the sampled cost of a message.
  bool others_wait = false;           ///< Whether the worker then had a choice of actors to run.
  std::uint32_t remote_sends = 0;
  unsigned remote_worker = 0;  ///< Where the last of those went.
};

struct WorkerSurvey {
  std::chrono::nanoseconds busy{};
  std::uint32_t rests = 0;  ///< How often it ran out of work.
  double streak = 0;        ///< The messages since it last did.
  std::vector<Sample> samples{};
};

/// What happened between two looks.
struct Survey {
  std::chrono::nanoseconds span{};
  bool donated = false;  ///< Whether donation has moved actors meanwhile.
  std::vector<WorkerSurvey> workers{};
};

struct Move {
  Resident actor;
  unsigned to;
};

/// Empties a worker of all its active actors, sampled or not. `to` is below `from`, so drains never form a cycle.
struct Drain {
  unsigned from;
  unsigned to;
};

enum class Motive { overload, long_streak, chatter, light_load, undo };

struct Plan {
  Motive motive{};
  std::vector<Move> moves{};
  std::vector<Drain> drains{};  ///< They last until the next look.
  std::chrono::nanoseconds next_look{};
  bool keep_light_actors = false;  ///< Whether donation must leave them together until then.

  [[nodiscard]] bool empty() const noexcept { return moves.empty() && drains.empty(); }
};

/// What a send to another worker costs over a local one: as a rule, and at best, which is in a stream.
inline constexpr std::chrono::nanoseconds remote_send_cost{250};
inline constexpr std::chrono::nanoseconds streamed_send_cost{60};

/// With messages cheaper than this, living apart from its peers may cost an actor more than it gains.
inline constexpr std::chrono::nanoseconds light_message{2000};

/// An actor with this much work queued runs in long turns, and its sends form a stream.
inline constexpr std::chrono::microseconds deep_backlog{200};

}  // namespace tarry::policy
