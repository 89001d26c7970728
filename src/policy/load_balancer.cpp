#include "policy/load_balancer.hpp"

#include "policy/groups.hpp"
#include "policy/placement.hpp"

#include <utility>

namespace tarry::policy {
namespace {

// Long enough for a hundred samples from each worker, which put a rate within about `noise`.
constexpr std::chrono::milliseconds trial_length{2};
constexpr double noise = 0.1;

using Change = Trial::Change;

Traffic traffic_of(const Survey& survey, const std::vector<bool>& workers) {
  const auto span = static_cast<double>(survey.span.count());
  Traffic traffic;
  for (unsigned worker = 0; worker < workers.size(); ++worker) {
    if (!workers[worker]) continue;
    for (const Sample& sample : survey.workers[worker].samples) {
      traffic.messages += sample.messages / span;
      traffic.remote_sends += sample.remote_sends / span;
    }
  }
  return traffic;
}

Trial begin_trial(const Survey& survey, const Plan& plan) {
  const Change inward = plan.drains.empty() ? Change::gathering : Change::drain;
  Trial trial{.change = plan.motive == Motive::overload ? Change::spread : inward,
              .workers = std::vector<bool>(survey.workers.size())};
  const auto note = [&](Resident actor, unsigned to) {
    const unsigned from = std::exchange(actor.worker, to);
    trial.undo.push_back({actor, from});
    trial.workers[from] = trial.workers[to] = true;
  };
  for (const Move& move : plan.moves) note(move.actor, move.to);
  const std::vector<ActorLoad> actors = plan.drains.empty() ? std::vector<ActorLoad>{} : actors_of(survey);
  for (const auto [from, to] : plan.drains) {
    trial.workers[from] = trial.workers[to] = true;
    for (const ActorLoad& load : actors) {
      if (load.actor.worker == from && load.actor.movable) note(load.actor, to);
    }
  }
  trial.before = traffic_of(survey, trial.workers);
  return trial;
}

// Throughput also falls when the load does, or turns to heavier messages. So a change is blamed only if a way in which
// it can do harm shows too. For a gathering or a drain that is a queue. For a spread it is new remote sends, or workers
// that stay busy with light messages and yet handle fewer, as when actors share cache lines.
bool shows_harm(const Survey& survey, const Trial& trial, const Traffic& after) {
  bool queue = false;
  bool chat = false;
  double busy = 0;
  double workers = 0;
  for (unsigned worker = 0; worker < trial.workers.size(); ++worker) {
    if (!trial.workers[worker]) continue;
    queue = queue || is_overloaded(survey, worker);
    chat = chat || chat_partner(survey, worker) != worker;
    busy += utilisation(survey, worker);
    ++workers;
  }
  if (trial.change != Change::spread) return queue;
  const bool is_light = busy < after.messages * light_message.count();
  return (chat && after.remote_sends > 2 * trial.before.remote_sends) ||
         (is_light && busy > workers * (1 - noise) && after.messages < trial.before.messages * (1 - noise));
}

Plan judge(const Survey& survey, Trial trial, BalanceMemory& memory) {
  const bool was_spread = trial.change == Change::spread;
  const Traffic after = traffic_of(survey, trial.workers);
  const bool harms = shows_harm(survey, trial, after);
  // A tie goes to the placement with fewer workers.
  const bool undo = harms && after.messages < trial.before.messages * (was_spread ? 1 + noise : 1 - noise);
  if (was_spread == undo) {
    memory.parting.fail(memory.now);
  } else if (harms) {
    (trial.change == Change::drain ? memory.draining : memory.gathering).fail(memory.now);
    memory.parting.clear();
  }
  return undo ? Plan{.motive = Motive::undo, .moves = std::move(trial.undo)} : Plan{};
}

Plan propose(const Survey& survey, const BalanceMemory& memory) {
  if (!memory.gathering.holds(memory.now)) {
    Plan plan = plan_gathering(survey);
    if (memory.draining.holds(memory.now)) plan.drains.clear();
    if (!plan.empty()) return plan;
  }
  // No later survey will show more than one of full length does.
  const bool is_full = survey.span >= longest_look;
  const Candidates light = is_full ? Candidates::all : Candidates::certain;
  const Candidates candidates = memory.parting.holds(memory.now) ? Candidates::heavy : light;
  Plan plan = plan_spread(survey, candidates);
  const auto is_unused = [](const WorkerSurvey& worker) { return worker.samples.empty(); };
  if (plan.empty() && candidates == Candidates::all && std::ranges::any_of(survey.workers, is_unused)) {
    plan = plan_spread(survey, Candidates::parts);
  }
  return plan.empty() && is_full && !survey.donated ? plan_shrinking(survey) : plan;
}

}  // namespace

Plan balance_by_load(const Survey& survey, BalanceMemory& memory) {
  memory.now += survey.span;
  const bool has_slept = survey.span > 2 * longest_look;
  if (survey.donated || has_slept) {
    memory.interval = shortest_look;
  } else if (!memory.trial) {
    memory.interval = std::min<std::chrono::nanoseconds>(2 * memory.interval, longest_look);
  }
  Plan plan;
  if (!memory.trial) {
    plan = propose(survey, memory);
    if (!plan.empty() && plan.motive != Motive::light_load) memory.trial = begin_trial(survey, plan);
    plan.next_look = memory.trial ? shortest_look : memory.interval;
  } else if (!std::exchange(memory.trial->settled, true)) {
    plan.next_look = trial_length;
  } else {
    plan = judge(survey, *std::exchange(memory.trial, std::nullopt), memory);
    plan.next_look = memory.interval;
  }
  const bool is_gathering = memory.trial && memory.trial->change != Change::spread;
  plan.keep_light_actors = is_gathering || memory.parting.holds(memory.now);
  return plan;
}

}  // namespace tarry::policy
