#include "scheduler/balancer.hpp"

#include "policy/count_balancer.hpp"
#include "policy/placement.hpp"
#include "scheduler/dispatcher.hpp"

#include <map>

namespace tarry::scheduler {
namespace {

std::string_view reason_for(policy::Motive motive) {
  switch (motive) {
    case policy::Motive::overload: return "a worker is overloaded, and another has room";
    case policy::Motive::long_streak: return "a worker has handled many messages without a rest";
    case policy::Motive::chatter: return "actors talk too much to live apart";
    case policy::Motive::light_load: return "the load fits on fewer workers";
    case policy::Motive::undo: break;
  }
  return "the last move did not pay";
}

}  // namespace

void Balancer::look(platform::Time now) {
  const std::unique_lock lock{mutex_, std::try_to_lock};
  if (!lock || now < due_after_donation_.load(std::memory_order_relaxed)) return;

  survey_.span = now - std::exchange(last_look_, now);
  survey_.donated = donated_.exchange(false, std::memory_order_relaxed);
  survey_.workers.resize(dispatcher_.size());
  for (unsigned index = 0; index < dispatcher_.size(); ++index) {
    Worker& worker = dispatcher_.worker(index);
    worker.sampler_.collect(survey_.workers[index], now);
    for (policy::Sample& sample : survey_.workers[index].samples) {
      locate(sample.actor, worker);
      locate(sample.peer, worker);
    }
  }

  const Settings& settings = dispatcher_.settings();
  const policy::Plan plan = settings.balancing == Balancing::message_count
                                ? policy::balance_by_count(survey_, settings.overload_threshold)
                                : policy::balance_by_load(survey_, memory_);
  due_.store(now + plan.next_look, std::memory_order_relaxed);
  due_after_donation_.store(now + (memory_.trial ? plan.next_look : policy::shortest_look), std::memory_order_relaxed);
  keeps_light_.store(plan.keep_light_actors, std::memory_order_relaxed);
  carry_out(plan);
}

void Balancer::locate(policy::Resident& actor, Worker& likely) const noexcept {
  if (actor.id == 0) return;
  if (const Worker* const home = home_of({static_cast<detail::Cell*>(actor.cell), actor.id}, &likely)) {
    actor.worker = home->index();
  } else {
    actor = {};
  }
}

void Balancer::carry_out(const policy::Plan& plan) {
  const std::string_view reason = reason_for(plan.motive);
  std::vector<Worker*> targets(dispatcher_.size());
  for (const auto [from, to] : plan.drains) targets[from] = &dispatcher_.worker(to);
  for (unsigned index = 0; index < dispatcher_.size(); ++index) {
    Worker& from = dispatcher_.worker(index);
    Worker* const to = targets[index];
    if (from.drain_.load(std::memory_order_relaxed) == to) continue;
    from.drain_.store(to, std::memory_order_relaxed);
    if (to == nullptr) continue;
    dispatcher_.record({SchedulerAction::drain, index, to->index(), 0, std::string{reason}});
    // Under a light load, actors that are ready now belong to a burst, and are best left to finish it.
    if (plan.motive == policy::Motive::chatter) from.request([=](Worker& self) { self.give_all(*to, reason); });
  }

  std::map<std::pair<unsigned, unsigned>, std::vector<detail::Handle>> routes;
  for (const auto& [actor, to] : plan.moves) {
    routes[{actor.worker, to}].push_back({static_cast<detail::Cell*>(actor.cell), actor.id});
  }
  for (auto& [route, actors] : routes) {
    Worker& to = dispatcher_.worker(route.second);
    if (!dispatcher_.staff(to, reason)) continue;
    dispatcher_.worker(route.first).request([leaving = std::move(actors), &to, reason](Worker& self) {
      self.give(leaving, to, reason);
    });
  }
}

Worker& Balancer::deal() noexcept {
  return dispatcher_.worker(policy::deal(dealt_.fetch_add(1, std::memory_order_relaxed), dispatcher_.size()));
}

Worker* Balancer::home_of(detail::Handle actor, Worker* likely) const noexcept {
  // Only compared: the worker of another dispatcher may have been destroyed by now.
  const detail::Home* const home = actor.cell->mailbox.home();
  if (!actor.exists()) return nullptr;
  if (home == likely) return likely;
  for (unsigned index = 0; index < dispatcher_.size(); ++index) {
    if (home == &dispatcher_.worker(index)) return &dispatcher_.worker(index);
  }
  return nullptr;
}

}  // namespace tarry::scheduler
