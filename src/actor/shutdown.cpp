// How a runtime ends.
#include "actor/family.hpp"
#include "actor/instance.hpp"
#include "actor/runtime.hpp"

#include <tarry/self.hpp>

#include <thread>

namespace tarry::detail {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t most_interrupted = 100;

// For handlers that are running at the deadline to return, and for the rest to be discarded.
constexpr platform::Duration grace = 100ms;

}  // namespace

Runtime::~Runtime() {
  if (current() == this) {
    log(LogLevel::error, "a System cannot be destroyed by one of its own actors, which it would wait for");
    std::terminate();
  }
  shutting_down_.store(true, std::memory_order_relaxed);
  for (platform::Duration patience = 5s; !drain(dispatcher_.now() + patience); patience *= 2) {
    dispatcher_.log_busy_actors("shutdown is waiting for ");
  }
}

ShutdownReport Runtime::shut_down(platform::Duration timeout) {
  if (context.cell != nullptr)
    throw std::logic_error{"tarry: shutdown() would block a worker: call it outside the runtime"};
  const std::uint64_t dead_before = journal_.dead_letters();
  shutting_down_.store(true, std::memory_order_relaxed);
  ShutdownReport report{.drained = drain(dispatcher_.now() + timeout)};
  dispatcher_.abandon_work();
  if (!report.drained) {
    for (const Handle actor : top_level()) send_stop(actor);
    if (!drain(dispatcher_.now() + grace)) report.running = dispatcher_.running_handlers();
  }
  report.dead_letters = journal_.dead_letters() - dead_before;
  report.cancelled_timers = cancelled_timers_.load(std::memory_order_relaxed);
  const std::lock_guard lock{root_lock_};
  report.interrupted = interrupted_;
  return report;
}

// Returns whether every actor has ended. A destructor may start more, so it can take several rounds.
bool Runtime::drain(platform::Time deadline) {
  for (platform::Duration pause{}; dispatcher_.wait_until_quiet(deadline); pause += 10us) {
    if (!has_actors()) return true;
    if (dispatcher_.now() >= deadline && pause != pause.zero()) break;
    for (const Handle actor : top_level()) send_stop(actor);
    // A sender that is descheduled before it has posted its notice makes the system look quiet.
    std::this_thread::sleep_for(pause);
  }
  return false;
}

void Runtime::abandon(Cell& cell, const Kind& next) noexcept {
  if (is_stopping()) return;
  const Extras* const extras = find_extras(*cell.body);
  if (next.role <= Role::start || (extras != nullptr && (extras->jobs != nullptr || !extras->held.empty()))) {
    std::string name = describe(cell);
    const std::lock_guard lock{root_lock_};
    if (interrupted_.size() < most_interrupted) interrupted_.push_back(std::move(name));
  }
  next.role == Role::start ? stop_unconstructed(cell) : request_stop();
}

bool Runtime::has_actors() {
  const std::lock_guard lock{root_lock_};
  return root_.first_child != nullptr;
}

std::vector<Handle> Runtime::top_level() {
  std::vector<Handle> running;
  const std::lock_guard lock{root_lock_};
  for_each_running_child(root_, [&](Handle child) { running.push_back(child); });
  return running;
}

bool is_shutting_down(Handle self) {
  if (is_own_turn(self)) return Runtime::current()->is_shutting_down();
  bool shutting_down = true;
  Generations::with_owner(self.generation, [&](Runtime& owner) { shutting_down = owner.is_shutting_down(); });
  return shutting_down;
}

}  // namespace tarry::detail
