#include "scheduler/driver.hpp"

#include "scheduler/dispatcher.hpp"

#include <limits>
#include <stdexcept>

namespace tarry::scheduler {

using detail::Cell;
using detail::context;
using detail::Replaced;

constinit thread_local Driver* Driver::current_ = nullptr;

// Makes the calling thread the runner of one actor, for the length of a scope.
class Driver::InTurn {
 public:
  explicit InTurn(Cell& cell) noexcept
      : worker_{Worker::current_, static_cast<Worker*>(cell.mailbox.home())},
        cell_{context.cell, &cell},
        accepted_{context.accepted, cell.generation.load(std::memory_order_relaxed)} {
    // A budget that never runs out keeps the turn from the real clock, and from what other systems have measured.
    context.budget.store(std::numeric_limits<std::int64_t>::max(), std::memory_order_relaxed);
  }

 private:
  Replaced<Worker*> worker_;
  Replaced<Cell*> cell_;
  Replaced<detail::Generation> accepted_;
};

Driver::Driver() {
  if (current_ != nullptr || context.cell != nullptr) {
    throw std::logic_error{"tarry: a simulation needs a thread that runs no other, and no handler"};
  }
  current_ = this;
}

Driver::~Driver() { current_ = nullptr; }

void Driver::attach(Dispatcher& dispatcher) noexcept {
  dispatcher_ = &dispatcher;
  for (const auto& worker : dispatcher.workers_) worker->inbox_.occupy();
}

platform::Time Driver::next_alarm() const noexcept {
  platform::Time next = platform::never;
  for (const auto& worker : dispatcher_->workers_) next = std::min(next, worker->alarms_.next_due());
  return next;
}

bool Driver::has_vital_alarms() const noexcept {
  return std::ranges::any_of(dispatcher_->workers_, [](const auto& worker) { return worker->alarms_.has_vital(); });
}

std::vector<Cell*> Driver::take_ready() const {
  const auto& workers = dispatcher_->workers_;
  const platform::Time due = dispatcher_->has_abandoned_work() ? platform::never : now_;
  for (const auto& worker : workers) {
    while (worker->ring_alarms(due)) {
    }
  }
  // Reading a notice may bury an actor, which posts one for its parent.
  while (std::ranges::any_of(workers, [](const auto& worker) { return worker->inbox_.has_notices(); })) {
    for (const auto& worker : workers) worker->read_inbox();
  }
  std::vector<Cell*> ready;
  for (const auto& worker : workers) {
    while (!worker->ready.empty()) ready.push_back(&worker->ready.pop_front());
  }
  return ready;
}

void Driver::begin_turn(Cell& cell) noexcept {
  const InTurn turn{cell};
  Worker& worker = *Worker::current();
  detail::Message* const message = cell.mailbox.oldest();
  if (worker.dispatcher().has_abandoned_work()) worker.host_.abandon(cell, *message->kind);
  worker.handle_within_turn(cell, message);
}

void Driver::end_turn(Cell& cell) noexcept {
  const InTurn turn{cell};
  Worker& worker = *Worker::current();
  if (detail::phase_of(context.accepted) != detail::Phase::running) worker.host_.continue_turn(cell);
  worker.conclude_elsewhere(cell, {cell.mailbox.oldest(), 1});
}

}  // namespace tarry::scheduler
