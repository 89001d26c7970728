#include "policy/count_balancer.hpp"

#include "policy/groups.hpp"

#include <algorithm>

namespace tarry::policy {

Plan balance_by_count(const Survey& survey, unsigned threshold) {
  Plan plan{.motive = Motive::long_streak, .next_look = std::chrono::milliseconds{4}};
  std::vector<ActorLoad> actors = actors_of(survey);
  std::ranges::sort(actors, std::greater{}, &ActorLoad::backlog);
  // Ordered so that of two workers without a backlog, the less used is the lesser.
  std::vector<std::pair<std::uint64_t, std::chrono::nanoseconds>> backlogs;
  backlogs.reserve(survey.workers.size());
  for (const WorkerSurvey& worker : survey.workers) backlogs.emplace_back(0, worker.busy);
  for (const ActorLoad& load : actors) backlogs[load.actor.worker].first += load.backlog;

  for (unsigned from = 0; from < backlogs.size(); ++from) {
    if (survey.workers[from].streak < threshold) continue;
    const auto to = static_cast<unsigned>(std::ranges::min_element(backlogs) - backlogs.begin());
    std::uint64_t& kept = backlogs[from].first;
    std::uint64_t& given = backlogs[to].first;
    for (const ActorLoad& load : actors) {
      if (load.actor.worker != from || !load.actor.movable || load.backlog == 0) continue;
      if (given + 2 * load.backlog > kept) continue;
      plan.moves.push_back({load.actor, to});
      kept -= load.backlog;
      given += load.backlog;
    }
  }
  return plan;
}

}  // namespace tarry::policy
