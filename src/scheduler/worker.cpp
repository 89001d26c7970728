// The turn loop.
#include "scheduler/worker.hpp"

#include "scheduler/depot.hpp"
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

}  // namespace

constinit thread_local Worker* Worker::current_ = nullptr;

Worker::Worker(Dispatcher& dispatcher, unsigned index)
    : dispatcher_{dispatcher}, host_{dispatcher.host()}, index_{index}, throughput_{dispatcher.settings().throughput} {}

[[gnu::always_inline]] inline void Worker::handle(Cell& cell, Message* message) noexcept {
  const detail::Kind& kind = *message->kind;
  if (message->generation != context.accepted) [[unlikely]] {
    return host_.divert(cell, message);
  }
  try {
    kind.handle(message, cell.body);
  } catch (...) {
    host_.fail(cell, kind);
  }
}

[[gnu::always_inline]] inline void Worker::take_turn(Cell& cell) {
  detail::Batch<Message> batch = cell.mailbox.begin_turn();
  context.cell = &cell;
  context.accepted = cell.generation.load(std::memory_order_relaxed);
  context.lease.leave();

  const std::uint64_t leave = batch.count > throughput_ ? batch.count - throughput_ : 0;
  bool timed = false;
  do {
    Message* const message = std::exchange(batch.first, batch.first->next);
    --batch.count;
    context.budget -= message->kind->timing.cost.load(std::memory_order_relaxed);
    if (context.budget < 0) [[unlikely]] {
      handle_timed(cell, message);
      timed = true;
      break;
    }
    handle(cell, message);
  } while (batch.count != leave);

  const bool stopping = detail::phase_of(context.accepted) != Phase::running;
  if (stopping) [[unlikely]] {
    host_.continue_stopping(cell);
  }

  static_cast<void>(context.lease.enter(this));
  if (batch.count != 0) [[unlikely]] {
    cell.mailbox.put_back(batch);
  }
  if (stopping || timed) [[unlikely]] {
    end_turn(cell);
    if (timed) tick();
  } else if (cell.mailbox.end_turn()) {
    ready.push_back(cell);
  }
}

void Worker::run() {
  current_ = this;
  context.lease.grant(this);
  while (true) {
    if (inbox_.has_notices()) [[unlikely]] {
      read_inbox();
    }
    if (!ready.empty()) [[likely]] {
      take_turn(ready.pop_front());
    } else if (!nursery_.empty()) {
      empty_nursery(crowd / 4);
    } else if (!wait_for_work()) {
      return;
    }
  }
}

void Worker::end_turn(Cell& cell) noexcept {
  if (cell.mailbox.end_turn()) {
    ready.push_back(cell);
  } else if (detail::phase_of(cell.generation.load(std::memory_order_relaxed)) == Phase::ended &&
             cell.mailbox.close()) {
    host_.bury(cell, *this);
  }
}

[[gnu::noinline]] void Worker::handle_timed(Cell& cell, Message* message) noexcept {
  detail::Kind& kind = *message->kind;
  // Nothing can be given away during a handler, so before a long one is the time.
  if (const platform::Duration cost = known_cost(kind); cost > tick_period) {
    if (context.lease.enter(this)) donate(cost);
    context.lease.leave();
  }
  const bool is_sample = message->generation == context.accepted;
  const platform::Time start = platform::now();
  handle(cell, message);
  now_ = platform::now();
  if (is_sample) record_sample(kind.timing, now_ - start - platform::clock_overhead());
}

[[gnu::noinline]] void Worker::tick() {
  context.budget = tick_period.count();
  if (!nursery_.empty()) {
    ready.push_back(nursery_.pop_front());  // The oldest, so that none waits for ever.
    if (ready.size() < crowd) empty_nursery(crowd);
  }
  donate({});
  if (now_ - last_trim_ > depot::retention) trim(std::exchange(last_trim_, now_));
}

// Newest first: a tree of actors is then walked in depth, and only a thin slice of it is alive at once.
void Worker::empty_nursery(std::size_t count) noexcept {
  for (; count != 0 && !nursery_.empty(); --count) ready.push_back(nursery_.pop_back());
}

}  // namespace scheduler
}  // namespace tarry
