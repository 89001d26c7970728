// The turn loop.
#include "scheduler/worker.hpp"

#include "scheduler/dispatcher.hpp"
#include "scheduler/timing.hpp"

namespace tarry {

constinit detail::Cell detail::empty_cell;
constinit thread_local detail::Context detail::context;

namespace scheduler {
namespace {

using detail::Cell;
using detail::context;
using detail::Message;
using detail::Phase;

// How much predicted work passes between two timed messages: long against the clock's cost, short against a wake-up.
constexpr platform::Duration tick_period = std::chrono::microseconds{20};

// With less mail than this a turn is one message, because the end of a short loop is a branch that is often missed.
constexpr std::uint64_t least_batch = 12;

// Fewer leave the queue too short to look ahead in, and more widen the slice of a tree that is alive.
constexpr std::size_t nursery_batch = 12;

// The last timed message. It belongs to the thread, which may have lost its worker by the time the handler returns.
constinit thread_local struct {
  platform::Time end{};
  platform::Duration elapsed{};
} sample;

}  // namespace

constinit thread_local Worker* Worker::current_ = nullptr;

Worker::Worker(Dispatcher& dispatcher, unsigned index, bool has_company)
    : dispatcher_{dispatcher},
      host_{dispatcher.host()},
      index_{index},
      throughput_{dispatcher.settings().throughput},
      donates_{has_company && dispatcher.settings().balancing == Balancing::measured_load},
      samples_{has_company && dispatcher.settings().balancing != Balancing::fixed},
      idler_{dispatcher.idling(), inbox_, alarms_} {}

[[gnu::always_inline]] inline Worker::Opening Worker::opening_of(const Cell& cell) noexcept {
  Message* const first = cell.mailbox.oldest();
  return {first, first->kind->handle};
}

[[gnu::always_inline]] inline void Worker::handle(Cell& cell, Opening opening) noexcept {
  if (opening.message->generation != context.accepted) [[unlikely]] {
    return host_.divert(cell, opening.message);
  }
  try {
    opening.handler(opening.message, cell.body);
  } catch (...) {
    host_.fail(cell, *opening.message->kind);
  }
}

// Returns whether the budget has run out, which ends the turn.
[[gnu::always_inline]] inline bool Worker::handle_or_time(Cell& cell, Opening opening) noexcept {
  detail::Kind* const kind = opening.message->kind;
  const std::int64_t budget =
      context.budget.load(std::memory_order_relaxed) - kind->timing.cost.load(std::memory_order_relaxed);
  context.kind.store(kind, std::memory_order_relaxed);
  context.budget.store(budget, std::memory_order_relaxed);
  if (budget < 0) [[unlikely]] {
    handle_timed(cell, opening.message);
    return true;
  }
  handle(cell, opening);
  return false;
}

// Handles `turn.count` messages from `turn.last` on, or fewer, and says how far it came.
[[gnu::noinline]] Worker::Turn Worker::handle_many(Cell& cell, Turn turn) noexcept {
  Message* message = turn.last;
  for (std::uint64_t left = turn.count - 1; left != 0; --left) {
    Message* const next = message->next;
    detail::prefetch_beyond(message, next);
    if (handle_or_time(cell, {message, message->kind->handle})) return {message, turn.count - left};
    detail::free_block(std::exchange(message, next));
  }
  handle_or_time(cell, {message, message->kind->handle});
  return {message, turn.count};
}

[[gnu::always_inline]] inline void Worker::conclude(Cell& cell, Turn turn, bool may_wait) noexcept {
  cell.mailbox.remove_handled(turn.last, turn.count);
  detail::free_block(turn.last);
  if (may_wait && cell.mailbox.has_notice()) await_mail(cell);
  end_turn(cell);
}

// For a turn that was taken without the lease.
void Worker::conclude_elsewhere(Cell& cell, Turn turn) noexcept { conclude(cell, turn, false); }

[[gnu::noinline]] void Worker::finish_turn(Cell& cell, Turn turn) {
  if (detail::phase_of(context.accepted) != Phase::running) host_.continue_turn(cell);
  if (!context.lease.enter(this)) {
    current_ = nullptr;
    return dispatcher_.give_back(*this, [&cell, turn](Worker& self) {
      std::erase(self.lent_, &cell);
      self.conclude_elsewhere(cell, turn);
    });
  }
  conclude(cell, turn, true);
  if (context.budget.load(std::memory_order_relaxed) < 0) tick();
}

void Worker::handle_within_turn(Cell& cell, Message* message) noexcept {
  handle_or_time(cell, {message, message->kind->handle});
}

// Returns whether it was the common, short turn: one message, and the front of the ready queue left as it was.
[[gnu::always_inline]] inline bool Worker::take_turn(Cell& cell, Opening opening, bool alone) {
  const std::uint64_t backlog = cell.mailbox.backlog();
  context.cell = &cell;
  context.accepted = cell.generation.load(std::memory_order_relaxed);
  context.lease.leave();

  if (backlog >= least_batch) [[unlikely]] {
    finish_turn(cell, handle_many(cell, {opening.message, std::min(backlog, throughput_)}));
    return false;
  }
  if (handle_or_time(cell, opening) || detail::phase_of(context.accepted) != Phase::running ||
      !context.lease.try_enter(this) || ready.is_at_end()) [[unlikely]] {
    finish_turn(cell, {opening.message, 1});
    return false;
  }
  // A lone actor seldom has more mail, so a branch is quickest. Among many it is a coin toss.
  if (!alone || !cell.mailbox.end_only_turn()) {
    if (alone && cell.mailbox.has_notice()) [[unlikely]] {
      finish_turn(cell, {opening.message, 1});
      return false;
    }
    cell.mailbox.remove_handled(opening.message, 1);
    ready.push_back_if(cell.mailbox.end_turn(), cell);
  }
  detail::free_block(opening.message);
  return true;
}

void Worker::run() {
  current_ = this;
  remote_sends = {};
  const platform::Time start = platform::now();
  if (samples_) sampler_.resume(start);
  // While handlers block one after another, each thread takes a single turn and none comes to a tick.
  ring_alarms(start);
  if (!nursery_.empty()) ready.push_back(nursery_.pop_front());
  context.budget.store(dispatcher_.has_abandoned_work() ? 0 : tick_period.count(), std::memory_order_relaxed);
  while (current_ != nullptr) {
    if (inbox_.has_notices()) [[unlikely]] {
      read_inbox();
    }
    if (ready.size() == 1) {
      Cell& cell = ready.pop_front();
      take_turn(cell, opening_of(cell), true);
    } else if (!ready.empty()) {
      // Each handler is looked up a turn early. A wrong guess at which one it is then shows at once, and not at the end
      // of four dependent loads.
      Opening next = opening_of(ready[0]);
      while (true) {
        Cell& cell = ready.pop_front();
        const bool was_short = take_turn(cell, std::exchange(next, opening_of(ready[0])), false);
        if (!was_short || ready.size() < 2 || inbox_.has_notices()) break;
      }
    } else if (!nursery_.empty()) {
      empty_nursery(nursery_batch);
      nursery_is_served_ = true;
    } else if (!wait_for_work()) {
      current_ = nullptr;
    }
  }
}

void Worker::end_turn(Cell& cell) noexcept {
  if (cell.mailbox.end_turn()) {
    idler_.count_mail(cell.mailbox.backlog());
    ready.push_back(cell);
  } else if (detail::phase_of(cell.generation.load(std::memory_order_relaxed)) == Phase::ended &&
             cell.mailbox.close()) {
    host_.bury(cell, *this);
  }
}

[[gnu::noinline]] void Worker::handle_timed(Cell& cell, Message* message) noexcept {
  detail::Kind& kind = *message->kind;
  if (dispatcher_.has_abandoned_work() && detail::without_phase(message->generation ^ context.accepted) == 0) {
    host_.abandon(cell, kind);
  }
  const bool is_handled = message->generation == context.accepted;
  const bool blocks = is_handled && kind.timing.blocks.load(std::memory_order_relaxed);
  // Nothing can be given away during a handler, so before a long one is the time.
  if (const platform::Duration cost = known_cost(kind); context.lease.enter(this)) {
    if (cost > tick_period && !blocks) donate(cost);
    if (samples_) begin_sample(cost);
    if (cost > tick_period && blocks) dispatcher_.step_aside(*this);
  }
  context.lease.leave();
  // A dead letter says nothing of its handler, but a kind must not stay unknown and be timed for ever.
  const bool is_sample = is_handled || known_cost(kind) == platform::Duration::zero();
  const platform::Duration cpu_before = blocks ? platform::ThreadProbe{}.cpu_time() : platform::Duration{};
  const platform::Time start = platform::now();
  handle(cell, {message, kind.handle});
  sample.end = platform::now();
  sample.elapsed = sample.end - start - platform::clock_overhead();
  if (is_sample) record_sample(kind.timing, sample.elapsed);
  if (blocks) review_blocking(kind.timing, sample.elapsed, platform::ThreadProbe{}.cpu_time() - cpu_before);
}

[[gnu::noinline]] void Worker::tick() {
  ticks_.store(ticks_.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  // A long message may be the first of many that were predicted to be short.
  const bool times_next = sample.elapsed > tick_period || dispatcher_.has_abandoned_work();
  budget_ = times_next ? platform::Duration{} : draw_budget(tick_period);
  context.budget.store(budget_.count(), std::memory_order_relaxed);
  if (samples_) end_sample(sample.end);
  if (!nursery_.empty()) {
    donate_newborn(sample.end);
    ready.push_back(nursery_.pop_front());  // The oldest, so that none waits for ever.
    if (!std::exchange(nursery_is_served_, false) && ready.size() < crowd) empty_nursery(crowd);
  }
  if (alarms_.next_due() <= sample.end) ring_alarms(sample.end);
  donate({});
  trim_if_due(sample.end);
}

// Newest first: a tree of actors is then walked in depth, and only a thin slice of it is alive at once.
void Worker::empty_nursery(std::size_t count) noexcept {
  for (; count != 0 && !nursery_.empty(); --count) ready.push_back(nursery_.pop_back());
}

}  // namespace scheduler
}  // namespace tarry
