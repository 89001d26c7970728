#include "simulator/simulator.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <utility>

#include "policy/count_balancer.hpp"
#include "policy/load_balancer.hpp"
#include "policy/placement.hpp"

namespace bench::simulator {
namespace {

namespace policy = tarry::policy;
using std::chrono::nanoseconds;

// Times are in nanoseconds.
constexpr double step = 500'000;
constexpr double sample_period = 20'000;
constexpr double remote_cost = 150;  // Not the balancer's own guess.
constexpr unsigned actors_per_worker = 32;
constexpr unsigned ring_size = 4;

nanoseconds duration(double time) { return nanoseconds{std::llround(time)}; }

struct Actor {
  unsigned worker = 0;
  double cost = 0;    // Of one message.
  double demand = 1;  // In workers.
  const Actor* peer = nullptr;
  double backlog = 0;  // In messages.
  bool in_transit = false;

  [[nodiscard]] bool sends_remotely() const { return peer != nullptr && peer->worker != worker; }
  [[nodiscard]] double full_cost() const { return cost + (sends_remotely() ? remote_cost : 0); }
  [[nodiscard]] double queued() const { return in_transit ? 0 : backlog * full_cost(); }
};

class Simulation {
 public:
  explicit Simulation(const Scenario& scenario)
      : scenario_{scenario}, random_{scenario.seed}, actors_(std::size_t{scenario.workers} * actors_per_worker) {
    survey_.workers.resize(scenario.workers);
    const bool is_clustered = scenario.load == Load::clustered;
    for (unsigned index = 0; Actor & actor : actors_) {
      actor.cost = is_clustered ? 50 : 5000;
      if (is_clustered) actor.peer = &actors_[(index / ring_size * ring_size) + ((index + 1) % ring_size)];
      if (is_clustered || scenario.balancing == tarry::Balancing::fixed) {
        actor.worker = policy::deal(index, scenario.workers);
      }
      if (is_skewed()) actor.cost *= draw_skew();
      ++index;
    }
    deal_demand();
  }

  Outcome run() {
    const auto steps = static_cast<int>(scenario_.length / duration(step));
    const double ideal = std::min(1.0, scenario_.offered) * scenario_.workers * step * steps;
    Outcome outcome{};
    std::int64_t moves = 0;
    for (int now = 0; now < steps; ++now) {
      if (scenario_.load == Load::shifting && (now == steps / 6 || now == steps / 3)) deal_demand();
      outcome.efficiency += advance() / ideal;
      const std::int64_t moved = look();
      moves += moved;
      if (3 * now >= 2 * steps) outcome.late_moves += moved;
    }
    outcome.moves_per_second = static_cast<double>(moves) / std::chrono::duration<double>{scenario_.length}.count();
    return outcome;
  }

 private:
  [[nodiscard]] bool is_skewed() const { return scenario_.load == Load::skewed || scenario_.load == Load::shifting; }
  double draw() { return static_cast<double>(random_()) / std::minstd_rand::modulus; }
  double draw_skew() { return std::pow(100, draw()); }

  void deal_demand() {
    double total = 0;
    for (Actor& actor : actors_) total += actor.demand = is_skewed() ? draw_skew() : 1;
    for (Actor& actor : actors_) actor.demand *= scenario_.offered * scenario_.workers / total;
  }

  // Returns the useful work of one step.
  double advance() {
    std::vector<std::vector<Actor*>> residents(scenario_.workers);
    for (Actor& actor : actors_) {
      actor.backlog += actor.demand * step / actor.cost;
      residents[actor.worker].push_back(&actor);
    }
    double done = 0;
    for (unsigned worker = 0; worker < scenario_.workers; ++worker) {
      done += serve(residents[worker], survey_.workers[worker]);
    }
    survey_.span += duration(step);
    return done;
  }

  double serve(std::vector<Actor*>& residents, policy::WorkerSurvey& record) {
    std::ranges::sort(residents, {}, &Actor::queued);
    double wanted = 0;
    for (const Actor* actor : residents) wanted += actor->queued();
    const bool saturated = wanted > step;
    double left = step;
    double done = 0;
    for (auto waiting = static_cast<double>(residents.size()); Actor * actor : residents) {
      const double time = std::min(actor->queued(), left / waiting--);
      const double messages = time / actor->full_cost();
      left -= time;
      done += messages * actor->cost;
      actor->backlog -= messages;
      actor->in_transit = false;
      record.streak += messages;
      sample(*actor, time, saturated && residents.size() > 1, record);
    }
    record.busy += duration(step - left);
    if (!saturated) record.streak = 0;
    return done;
  }

  void sample(Actor& actor, double time, bool others_wait, policy::WorkerSurvey& record) {
    const double period = std::max(sample_period, actor.full_cost());
    const double messages = period / actor.full_cost();
    for (auto count = static_cast<int>((time / period) + draw()); count > 0; --count) {
      record.samples.push_back({.actor = resident(&actor),
                                .peer = resident(actor.peer),
                                .time = duration(period),
                                .messages = messages,
                                .sends = actor.peer != nullptr ? messages : 0,
                                .backlog = static_cast<std::uint64_t>(std::max(0.0, actor.backlog)),
                                .queued = duration(actor.queued()),
                                .others_wait = others_wait,
                                .remote_sends = actor.sends_remotely() ? static_cast<std::uint32_t>(messages) : 0,
                                .remote_worker = actor.sends_remotely() ? actor.peer->worker : actor.worker});
    }
  }

  [[nodiscard]] policy::Resident resident(const Actor* actor) const {
    if (actor == nullptr) return {};
    return {.id = static_cast<std::uint64_t>(actor - actors_.data()) + 1, .worker = actor->worker};
  }

  // Returns how many actors moved.
  std::int64_t look() {
    if (survey_.span < next_look_) return 0;
    policy::Plan plan;
    if (scenario_.balancing == tarry::Balancing::measured_load) {
      plan = policy::balance_by_load(survey_, memory_);
    } else if (scenario_.balancing == tarry::Balancing::message_count) {
      plan = policy::balance_by_count(survey_, tarry::Settings{}.overload_threshold);
    }
    next_look_ = plan.next_look;
    survey_.span = {};
    for (policy::WorkerSurvey& worker : survey_.workers) {
      worker.busy = {};
      worker.samples.clear();
    }

    const auto move = [](Actor& actor, unsigned to) { actor.in_transit = std::exchange(actor.worker, to) != to; };
    for (const auto& [actor, to] : plan.moves) move(actors_[actor.id - 1], to);
    for (const auto [from, to] : plan.drains) {
      for (Actor& actor : actors_) {
        if (actor.worker == from) move(actor, to);
      }
    }
    return std::ranges::count(actors_, true, &Actor::in_transit);
  }

  Scenario scenario_;
  std::minstd_rand random_;
  std::vector<Actor> actors_;
  policy::Survey survey_;
  policy::BalanceMemory memory_;
  nanoseconds next_look_ = policy::shortest_look;
};

}  // namespace

Outcome simulate(const Scenario& scenario) { return Simulation{scenario}.run(); }

}  // namespace bench::simulator
