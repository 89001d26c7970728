#include "testkit/stage.hpp"

#include "actor/family.hpp"
#include "platform/futex.hpp"

#include <fmt/format.h>

namespace tarry::testkit {
namespace {

constexpr std::size_t kept_steps = 10'000;

// The longest time-out, which is that of join().
constexpr platform::Duration for_ever = detail::to_delay(std::chrono::years::max());

}  // namespace

bool Stage::step() {
  gather();
  if (ready_.empty()) return false;
  take_step();
  return true;
}

bool Stage::run_until(const std::function<bool()>& condition, platform::Duration timeout) {
  const Outcome outcome = run(condition, timeout == for_ever ? platform::never : now() + timeout);
  if (outcome == Outcome::out_of_steps) {
    throw Failure{fmt::format("tarry: the actors are still busy after {} steps", max_steps_)};
  }
  if (outcome == Outcome::timed_out && timeout == for_ever) {
    throw Failure{"tarry: this would wait for ever: no actor is ready, and no timer is set"};
  }
  return outcome == Outcome::met;
}

bool Stage::wait_until_quiet(platform::Time deadline) {
  return run([this] { return ready_.empty() && !has_vital_alarms(); }, deadline) == Outcome::met;
}

bool Stage::wait_for_reply(const detail::Rendezvous<>& rendezvous, platform::Duration timeout) {
  return run_until([&] { return rendezvous.is_answered(); }, timeout);
}

Stage::Outcome Stage::run(const std::function<bool()>& condition, platform::Time deadline) {
  std::uint64_t steps = 0;
  for (gather(); !condition(); gather()) {
    if (!ready_.empty()) {
      if (steps++ == max_steps_) return Outcome::out_of_steps;
      take_step();
      continue;
    }
    const platform::Time next = std::min(next_alarm(), deadline);
    if (next <= now() || next == platform::never) return Outcome::timed_out;
    set_time(next);
  }
  return Outcome::met;
}

void Stage::gather() {
  if (current() != this || detail::context.cell != nullptr) {
    throw std::logic_error{"tarry: a simulation can be run only by the thread that made it, outside its handlers"};
  }
  for (detail::Cell* cell : take_ready()) {
    const std::uint64_t id = AnyRef{detail::handle_of(*cell)}.id();
    first_id_ = std::min(first_id_, id);
    ready_.push_back({cell, id});
  }
}

// An even choice would almost never leave one actor far behind the others. So a seed also ranks the actors, and says of
// how many draws the best is taken.
Stage::Ready Stage::choose() {
  const auto rank = [&](std::size_t index) { return number_of(ready_[index]) * salt_; };
  std::size_t best = random_() % ready_.size();
  for (std::uint64_t draw = 1; draw < draws_; ++draw) {
    if (const std::size_t other = random_() % ready_.size(); rank(other) < rank(best)) best = other;
  }
  const Ready chosen = std::exchange(ready_[best], ready_.back());
  ready_.pop_back();
  return chosen;
}

void Stage::take_step() {
  Ready actor = choose();
  detail::Cell& cell = *actor.cell;
  if (trace_.size() == kept_steps) trace_.pop_front();
  trace_.push_back({now().time_since_epoch(), number_of(actor), cell.body->type->name,
                    actor.is_mid_turn ? "the end of its turn" : cell.mailbox.oldest()->kind->message});
  if (!actor.is_mid_turn) {
    begin_turn(cell);
    // The end of such a turn may run a destructor or a message that was set aside, so it is a step of its own.
    actor.is_mid_turn = detail::phase_of(cell.generation.load(std::memory_order_relaxed)) != detail::Phase::running;
    if (actor.is_mid_turn) return ready_.push_back(actor);
  }
  end_turn(cell);
}

}  // namespace tarry::testkit
