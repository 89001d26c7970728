#include "scheduler/wait.hpp"

#include "platform/load.hpp"
#include "policy/running_median.hpp"

#include <algorithm>
#include <utility>

namespace tarry::scheduler {
namespace {

using namespace std::chrono_literals;
using platform::Duration;
using platform::Time;

// Where the measurement starts: a few cache misses, or a futex on a virtual machine.
Duration first_guess(WaitKind kind) { return kind == WaitKind::mailbox ? 200ns : 20us; }

// Guesses. A waker that comes sooner finds the sleeper still on its way into the kernel. A wake-up that takes longer
// has queued for a core. And a thread that always hits must switch now and then, to see what that costs by now.
constexpr Duration time_to_fall_asleep = 2us;
constexpr Duration dearest_switch = 200us;
constexpr Duration longest_without_switch = 20ms;

// A guess: together they cost more than the move, so a kernel that undoes each move at most doubles that cost.
constexpr unsigned shared_wakes_before_moving = 24;

Duration scale(Duration cost, double factor) { return std::chrono::duration_cast<Duration>(cost * factor); }

}  // namespace

constinit thread_local Outgoing outgoing;

void WakeStamp::stamp() noexcept {
  const Time now = platform::now();
  outgoing.peer_awake_at = now + cost.get();
  time.set(now);
  if (core.get() != platform::current_core()) core.set(no_core);
}

Wait::Wait(std::shared_ptr<Idling> idling, WaitKind kind)
    : idling_{std::move(idling)},
      mode_{idling_->mode(kind)},
      rules_{idling_->rules(kind)},
      guard_{idling_->limit().quota},
      random_{reinterpret_cast<std::uintptr_t>(this)},
      tally_{.kind = kind, .cost = Gauge{first_guess(kind)}} {
  idling_->enrol(tally_);
}

Wait::~Wait() { idling_->retire(tally_); }

void Wait::measure_cost(Duration sample) noexcept {
  tally_.cost.set(policy::step_median(cost(), std::clamp(sample, Duration{1}, dearest_switch)));
}

Attempt Wait::begin(policy::IdleModel& model, Time start, Duration allowance) noexcept {
  teach();
  Attempt attempt{.start = start, .allowance = allowance};
  Duration delay{};
  if (mode_ == IdlingMode::fixed) {
    attempt.window = delay = idling_->fixed_delay();
  } else if (mode_ == IdlingMode::adaptive) {
    delay = scale(cost(), model.delay());
    attempt.pupil = &model;
    attempt.plan = model.plan(rules_, draw());
    if (attempt.plan.delay > 0) attempt.window = allowance + scale(cost(), attempt.plan.delay);
  }
  tally_.delay.set(delay);
  return attempt.window == Duration{} || may_spin(start) ? attempt : Attempt{.start = start};
}

Attempt Wait::begin(policy::IdleModel& model) noexcept {
  const Time start = platform::now();
  return begin(model, start, std::max(std::exchange(outgoing, {}).peer_awake_at, start) - start);
}

bool Wait::may_spin(Time now) noexcept {
  if (mode_ == IdlingMode::adaptive && since_switch_ > longest_without_switch) return false;
  return guard_.allows(now, [] { return policy::MachineLoad{platform::is_crowded(), platform::process_cpu_time()}; });
}

void Wait::hit(const Attempt& attempt) noexcept { end(attempt, true, attempt.elapsed); }
void Wait::miss(const Attempt& attempt) noexcept { end(attempt, false, std::nullopt); }

void Wait::prepare(WakeStamp& stamp) const noexcept {
  stamp.cost.set(cost());
  stamp.core.set(platform::current_core());
}

void Wait::woke(const Attempt& attempt, const WakeStamp& stamp) noexcept {
  const Time now = platform::now();
  const Time stamped = stamp.time.get();
  if (stamped < attempt.start || stamped > now) return miss(attempt);
  const Duration gap = stamped - attempt.start;
  // A waker on the sleeper's core could not have run during a spin, however soon it came.
  const bool could_hit = stamp.core.get() == WakeStamp::no_core;
  end(attempt, false, could_hit && rules_.sampling == policy::Sampling::stamped ? std::optional{gap} : std::nullopt);
  if (could_hit && gap > attempt.elapsed + time_to_fall_asleep) measure_cost(now - stamped);
  review_core(!could_hit && gap < cost());
}

// The kernel tends to keep two threads that wake each other on one core, where neither can ever gain by spinning. That
// suits sparse traffic. Under dense traffic a worker moves away; a user's thread is not ours to move.
void Wait::review_core(bool missed_for_sharing) noexcept {
  shared_wakes_ = missed_for_sharing ? shared_wakes_ + 1 : shared_wakes_ / 2;
  if (shared_wakes_ < shared_wakes_before_moving) return;
  shared_wakes_ = 0;
  if (tally_.kind == WaitKind::worker && mode_ == IdlingMode::adaptive && !platform::is_crowded())
    platform::leave_core();
}

void Wait::end(const Attempt& attempt, bool hit, std::optional<Duration> gap) noexcept {
  const bool spun = attempt.window > Duration{};
  if (spun) tally_.spins.add(1);
  if (spun && hit) tally_.hits.add(1);
  if (!hit) tally_.switches.add(1);
  tally_.spun.add(attempt.spun);
  guard_.charge(attempt.elapsed);
  since_switch_ = hit ? since_switch_ + attempt.elapsed : Duration{};
  if (gap) gap = std::max(*gap - attempt.allowance, Duration{});
  lesson_ = {attempt.pupil, attempt.plan, gap};
}

void Wait::teach() noexcept {
  policy::IdleModel* const pupil = std::exchange(lesson_.pupil, nullptr);
  const std::chrono::duration<double, std::nano> unit = cost();
  if (pupil != nullptr) pupil->learn(rules_, lesson_.plan, lesson_.gap ? *lesson_.gap / unit : policy::unseen);
}

// Knuth's linear congruential generator, of which the high bits are good.
double Wait::draw() noexcept {
  random_ = random_ * 6'364'136'223'846'793'005U + 1'442'695'040'888'963'407U;
  return static_cast<double>(random_ >> 32) * 0x1p-32;
}

}  // namespace tarry::scheduler
