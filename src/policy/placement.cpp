#include "policy/placement.hpp"

#include "policy/groups.hpp"

#include <algorithm>

namespace tarry::policy {
namespace {

using namespace std::chrono_literals;
using Time = std::chrono::duration<double, std::nano>;

// Loads are in workers. These are guesses, far enough apart that no change invites its opposite.
constexpr double saturated = 0.9;
constexpr double comfortable = 0.55;
constexpr double slight = 0.4;
constexpr double least_gain = 0.03;  // As a share of the donor's load.
constexpr double unfair = 0.5;       // The same, for a move between two overloaded workers, which adds no throughput.
constexpr double chatty = 0.25;      // As a share of the sender's time.

constexpr Time backlog_horizon = 100ms;  // A backlog counts as the load that would clear it in this time.
constexpr Time wake_cost = 5us;          // What waking a worker costs the sender.

struct Parcel {
  const Group* group;
  double load;
};

unsigned home_of(const Group& group) { return group.members.front().actor.worker; }

bool can_move(const Group& group) {
  return std::ranges::all_of(group.members, [](const ActorLoad& member) { return member.actor.movable; });
}

bool gains_from_streaming(const Group& group, const Survey& survey) {
  const ActorLoad& busiest = group.members.front();
  return group.queued >= deep_backlog && group.time > comfortable * survey.span &&
         busiest.time > busiest.messages * streamed_send_cost;
}

void move_group(const Group& group, unsigned to, Plan& plan) {
  for (const ActorLoad& member : group.members) {
    if (member.actor.worker != to && member.actor.movable) plan.moves.push_back({member.actor, to});
  }
}

// What the groups of each worker would use if nothing held them back, the heaviest first. The time of actors that have
// ended or were hardly seen is shared among the others, which most likely spawned them.
std::vector<std::vector<Parcel>> weigh(const Survey& survey, const std::vector<Group>& groups) {
  std::vector<Time> seen(survey.workers.size());
  for (const Group& group : groups) seen[home_of(group)] += group.time;
  std::vector<std::vector<Parcel>> parcels(survey.workers.size());
  for (const Group& group : groups) {
    const unsigned home = home_of(group);
    const double used = utilisation(survey, home) * (group.time / seen[home]);
    parcels[home].push_back({&group, std::min(1.0, used + group.queued / backlog_horizon)});
  }
  for (auto& of_worker : parcels) std::ranges::sort(of_worker, std::greater{}, &Parcel::load);
  return parcels;
}

std::vector<double> loads_of(const Survey& survey, const std::vector<std::vector<Parcel>>& parcels) {
  std::vector<double> loads(survey.workers.size());
  for (unsigned worker = 0; worker < loads.size(); ++worker) {
    for (const Parcel& parcel : parcels[worker]) loads[worker] += parcel.load;
    loads[worker] = std::max(loads[worker], utilisation(survey, worker));
  }
  return loads;
}

// The first worker with room to spare, or else the one with the least load.
unsigned find_room(const std::vector<double>& loads, double load) {
  auto found = std::ranges::find_if(loads, [&](double there) { return there + load <= comfortable; });
  if (found == loads.end()) found = std::ranges::min_element(loads);
  return static_cast<unsigned>(found - loads.begin());
}

}  // namespace

double utilisation(const Survey& survey, unsigned worker) {
  return std::min(1.0, Time{survey.workers[worker].busy} / survey.span);
}

bool is_overloaded(const Survey& survey, unsigned worker) {
  const std::vector<Sample>& samples = survey.workers[worker].samples;
  return utilisation(survey, worker) >= saturated &&
         2 * std::ranges::count(samples, true, &Sample::others_wait) > std::ssize(samples);
}

unsigned chat_partner(const Survey& survey, unsigned worker) {
  const WorkerSurvey& sender = survey.workers[worker];
  std::vector<std::uint32_t> sends(survey.workers.size());
  std::uint32_t total = 0;
  for (const Sample& sample : sender.samples) {
    if (sample.remote_worker == worker) continue;
    sends[sample.remote_worker] += sample.remote_sends;
    total += sample.remote_sends;
  }
  constexpr std::uint32_t too_few_to_tell = 16;
  const auto partner = static_cast<unsigned>(std::ranges::max_element(sends) - sends.begin());
  const Time cost = total * remote_send_cost + std::min(total, survey.workers[partner].rests) * wake_cost;
  return total > too_few_to_tell && cost >= chatty * sender.busy ? partner : worker;
}

Plan plan_spread(const Survey& survey, Candidates candidates) {
  Plan plan{.motive = Motive::overload};
  std::vector<unsigned> donors;
  for (unsigned worker = 0; worker < survey.workers.size(); ++worker) {
    if (is_overloaded(survey, worker)) donors.push_back(worker);
  }
  if (donors.empty()) return plan;

  std::vector<Group> groups =
      groups_of(survey, candidates == Candidates::parts ? streamed_send_cost : remote_send_cost);
  std::erase_if(groups, [&](const Group& group) {
    return group.time == 0ns || (!group.certain && candidates < Candidates::all);
  });
  const auto parcels = weigh(survey, groups);
  std::vector<double> loads = loads_of(survey, parcels);

  std::ranges::sort(donors, std::greater{}, [&](unsigned donor) { return loads[donor]; });
  for (const unsigned donor : donors) {
    for (const auto [group, load] : parcels[donor]) {
      if (loads[donor] <= comfortable) break;
      if (!can_move(*group) || (group->light && candidates == Candidates::heavy)) continue;
      const unsigned to = find_room(loads, load);
      const double gain = std::ranges::count(donors, to) != 0 ? unfair : least_gain;
      if (loads[to] + load > loads[donor] * (1 - gain)) continue;
      move_group(*group, to, plan);
      loads[to] += load;
      loads[donor] -= load;
    }
  }
  return plan;
}

Plan plan_gathering(const Survey& survey) {
  Plan plan{.motive = Motive::chatter};
  std::vector<unsigned> partners;
  bool any = false;
  for (unsigned worker = 0; worker < survey.workers.size(); ++worker) {
    partners.push_back(chat_partner(survey, worker));
    any = any || partners[worker] != worker;
  }
  if (!any) return plan;

  // For each worker, the time of its groups that are known, less that of those which are not.
  std::vector<Time> known(survey.workers.size());
  for (const Group& group : groups_of(survey, remote_send_cost)) {
    const bool is_parallel = gains_from_streaming(group, survey);
    const int sign = group.certain || is_parallel ? 1 : -1;
    for (const ActorLoad& member : group.members) known[member.actor.worker] += sign * member.time;
    if (!group.certain || is_parallel) continue;
    const auto held = std::ranges::find(group.members, false, [](const ActorLoad& one) { return one.actor.movable; });
    move_group(group, held != group.members.end() ? held->actor.worker : home_of(group), plan);
  }
  if (!plan.empty()) return plan;

  std::vector<bool> taken(survey.workers.size());
  for (unsigned worker = 0; worker < partners.size(); ++worker) {
    const auto [to, from] = std::minmax(worker, partners[worker]);
    const bool explained = known[to] + known[from] > 0ns;
    if (to == from || explained || taken[to] || taken[from]) continue;
    taken[to] = taken[from] = true;
    plan.drains.push_back({from, to});
  }
  return plan;
}

Plan plan_shrinking(const Survey& survey) {
  Plan plan{.motive = Motive::light_load};
  std::vector<double> loads;
  for (unsigned worker = 0; worker < survey.workers.size(); ++worker) {
    const double load = utilisation(survey, worker);
    const auto room = std::ranges::find_if(loads, [&](double there) { return there + load <= slight; });
    if (load == 0 && worker != 0) {
      loads.push_back(1);  // It is retiring, and takes nothing.
    } else if (room != loads.end()) {
      *room += load;
      plan.drains.push_back({worker, static_cast<unsigned>(room - loads.begin())});
      loads.push_back(1);
    } else {
      loads.push_back(load);
    }
  }
  return plan;
}

}  // namespace tarry::policy
