#include "policy/groups.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace tarry::policy {
namespace {

// With this many samples for each member, the chance that a given link of a ring was missed is 1 in 3,000.
constexpr std::size_t enough_samples = 8;

struct Link {
  std::size_t from;
  std::size_t to;
  double messages;
};

class Graph {
 public:
  explicit Graph(const Survey& survey) {
    std::size_t samples = 0;
    for (const WorkerSurvey& worker : survey.workers) samples += worker.samples.size();
    slots_.resize(std::bit_ceil(4 * samples));
    for (const WorkerSurvey& worker : survey.workers) {
      for (const Sample& sample : worker.samples) {
        if (sample.actor.id != 0) add(sample);
      }
    }
  }

  std::vector<ActorLoad> actors;
  std::vector<std::vector<Link>> links;  ///< By sender.

 private:
  void add(const Sample& sample) {
    const std::size_t from = index_of(sample.actor);
    ActorLoad& load = actors[from];
    load.time += sample.time;
    load.messages += std::max(sample.messages, sample.sends);
    ++load.samples;
    load.backlog = sample.backlog;
    load.queued = sample.queued;
    if (sample.peer.id == 0) return;
    const std::size_t to = index_of(sample.peer);
    if (const auto link = std::ranges::find(links[from], to, &Link::to); link != links[from].end()) {
      link->messages += sample.sends;
    } else {
      links[from].push_back({from, to, sample.sends});
    }
  }

  // Open addressing, as a worker stops for this: std::unordered_map would allocate for each actor.
  std::size_t index_of(const Resident& actor) {
    for (std::size_t probe = (actor.id * 0x9e37'79b9'7f4a'7c15) >> 32;; ++probe) {
      std::uint32_t& slot = slots_[probe & (slots_.size() - 1)];
      if (slot == 0) {
        actors.push_back({actor});
        links.emplace_back();
        slot = static_cast<std::uint32_t>(actors.size());
      }
      if (actors[slot - 1].actor.id == actor.id) return slot - 1;
    }
  }

  std::vector<std::uint32_t> slots_;  // An index into `actors` plus one, or zero.
};

std::size_t find_root(std::vector<std::size_t>& parents, std::size_t index) {
  while (parents[index] != index) index = parents[index] = parents[parents[index]];
  return index;
}

void sum_up(Group& group) {
  std::ranges::sort(group.members, std::greater{}, &ActorLoad::time);
  double messages = 0;
  std::size_t samples = 0;
  for (const ActorLoad& member : group.members) {
    group.time += member.time;
    group.queued += member.queued;
    messages += member.messages;
    samples += member.samples;
  }
  group.light = group.time <= messages * light_message;
  // One long message may be a cold start, and says nothing of the next.
  group.certain = samples >= (group.light ? enough_samples * group.members.size() : 2);
}

}  // namespace

std::vector<ActorLoad> actors_of(const Survey& survey) { return Graph{survey}.actors; }

std::vector<Group> groups_of(const Survey& survey, std::chrono::nanoseconds send_cost) {
  const Graph graph{survey};
  std::vector<std::size_t> parents(graph.actors.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto outweighs = [&](double sends, const ActorLoad& load) { return 2 * sends * send_cost >= load.time; };
  for (const std::vector<Link>& sent : graph.links) {
    for (const auto [from, to, messages] : sent) {
      const ActorLoad& sender = graph.actors[from];
      const ActorLoad& receiver = graph.actors[to];
      // Or one cheap dealer would tie a whole farm together.
      if (!outweighs(sender.messages, sender) || !outweighs(receiver.messages, receiver)) continue;
      // A sender with many such links would be parted from most of them at once.
      if (outweighs(messages * static_cast<double>(sent.size()), sender) || outweighs(messages, receiver)) {
        const std::size_t root = find_root(parents, to);
        parents[find_root(parents, from)] = root;
      }
    }
  }

  std::vector<Group> groups(graph.actors.size());
  for (std::size_t index = 0; index < groups.size(); ++index) {
    groups[find_root(parents, index)].members.push_back(graph.actors[index]);
  }
  std::erase_if(groups, [](const Group& group) { return group.members.empty(); });
  std::ranges::for_each(groups, sum_up);
  return groups;
}

}  // namespace tarry::policy
