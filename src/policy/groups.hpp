// Adds samples up by actor, and finds the actors that talk too much to live apart.
#pragma once

#include "policy/survey.hpp"

namespace tarry::policy {

struct ActorLoad {
  Resident actor;
  std::chrono::nanoseconds time{};
  double messages = 0;  ///< Those that it handled or those that it sent, whichever were more.
  std::size_t samples = 0;
  std::uint64_t backlog = 0;          ///< As of its last sample.
  std::chrono::nanoseconds queued{};  ///< The same.
};

struct Group {
  std::vector<ActorLoad> members{};  ///< The busiest first.
  std::chrono::nanoseconds time{};
  std::chrono::nanoseconds queued{};
  bool light = false;    ///< Whether its messages are, on average.
  bool certain = false;  ///< Whether so much of it was seen that no member is likely to be missing.
};

/// The living actors that were sampled or sent to.
std::vector<ActorLoad> actors_of(const Survey& survey);

/// The same actors, in groups. Two are in one group if both have messages that cost less than two remote sends, and
/// parting them would add half to the work of either.
std::vector<Group> groups_of(const Survey& survey, std::chrono::nanoseconds send_cost);

}  // namespace tarry::policy
