// The three kinds of change that balancing by load can make. Each is a function of one survey.
#pragma once

#include "policy/survey.hpp"

namespace tarry::policy {

/// The share of the survey's span for which a worker had work.
double utilisation(const Survey& survey, unsigned worker);

/// Whether a worker hardly rested, while actors waited for it. One that runs a chain of messages is only busy.
bool is_overloaded(const Survey& survey, unsigned worker);

/// The worker that `worker` sends most to, if its remote sends take a good part of its time, and else itself.
unsigned chat_partner(const Survey& survey, unsigned worker);

/// Which groups may leave an overloaded worker. Each takes in those before it.
enum class Candidates {
  heavy,
  certain,
  all,
  parts,  ///< Also parts of a group, if remote sends at their cheapest would not spoil the gain.
};

/// Moves whole groups from overloaded workers to those with less load, using no more workers than the load needs.
Plan plan_spread(const Survey& survey, Candidates candidates);

/// Brings together the groups that talk between workers. Where it cannot tell who they are, it drains a worker.
Plan plan_gathering(const Survey& survey);

/// Drains the workers whose load fits easily on another.
Plan plan_shrinking(const Survey& survey);

/// Fixed placement: the worker of the actor that is spawned after `spawned` others.
constexpr unsigned deal(std::uint64_t spawned, unsigned workers) { return static_cast<unsigned>(spawned % workers); }

}  // namespace tarry::policy
