// Builds the surveys that balancers are tested on.
#pragma once

#include "policy/survey.hpp"

#include <map>

namespace tarry::test {

/// An actor's part in a survey.
struct Cast {
  std::uint64_t id;
  unsigned worker;
  double share;  ///< Of its worker's time.
  std::chrono::nanoseconds cost = std::chrono::microseconds{10};
  std::uint64_t peer = 0;  ///< Whom each of its messages makes it send to.
  std::uint64_t backlog = 0;
  bool movable = true;
};

/// What workers would sample of `cast`. Actors wait wherever there are several, unless they form a `chain`.
inline policy::Survey survey_of(unsigned workers, const std::vector<Cast>& cast,
                                std::chrono::nanoseconds span = std::chrono::milliseconds{8}, bool chain = false) {
  constexpr std::chrono::nanoseconds period{20'000};
  std::map<std::uint64_t, policy::Resident> residents;
  std::map<unsigned, int> crowds;
  for (const Cast& one : cast) {
    residents[one.id] = {.id = one.id, .worker = one.worker, .movable = one.movable};
    ++crowds[one.worker];
  }
  policy::Survey survey{.span = span, .workers = std::vector<policy::WorkerSurvey>(workers)};
  for (const Cast& one : cast) {
    policy::WorkerSurvey& worker = survey.workers[one.worker];
    const policy::Resident peer = residents[one.peer];
    const double messages = static_cast<double>(period.count()) / static_cast<double>(one.cost.count());
    const bool is_remote = peer.id != 0 && peer.worker != one.worker;
    for (auto left = one.share * span; left >= period / 2; left -= period) {
      worker.busy += period;
      worker.streak += messages;
      worker.samples.push_back({.actor = residents[one.id],
                                .peer = peer,
                                .time = period,
                                .messages = messages,
                                .sends = peer.id != 0 ? messages : 0,
                                .backlog = one.backlog,
                                .queued = one.cost * static_cast<std::int64_t>(one.backlog),
                                .others_wait = !chain && crowds[one.worker] > 1,
                                .remote_sends = is_remote ? static_cast<std::uint32_t>(messages) : 0,
                                .remote_worker = peer.worker});
    }
  }
  return survey;
}

using Destinations = std::map<std::uint64_t, unsigned>;

inline Destinations destinations(const policy::Plan& plan) {
  Destinations found;
  for (const auto& [actor, to] : plan.moves) found[actor.id] = to;
  return found;
}

}  // namespace tarry::test
