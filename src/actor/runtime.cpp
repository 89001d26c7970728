#include "actor/runtime.hpp"

#include "actor/family.hpp"

#include <tarry/system.hpp>

#include <fmt/format.h>

namespace tarry {
namespace detail {
namespace {

Settings checked(Settings settings) {
  constexpr unsigned most_workers = 4096;
  if (settings.max_workers > most_workers) {
    throw std::invalid_argument{fmt::format("tarry: max_workers must be at most {}", most_workers)};
  }
  if (settings.throughput == 0) throw std::invalid_argument{"tarry: throughput must be at least 1"};
  if (settings.overload_threshold == 0) throw std::invalid_argument{"tarry: overload_threshold must be at least 1"};
  return settings;
}

}  // namespace

Runtime::Runtime(Settings settings) : settings_{checked(std::move(settings))} {}

Runtime::~Runtime() {
  if (current() == this) {
    log(LogLevel::error, "a System cannot be destroyed by one of its own actors, which it would wait for");
    std::terminate();
  }
  shutting_down_.store(true, std::memory_order_relaxed);
  // A destructor may start more actors.
  for (std::chrono::microseconds pause{0}; wait_until_quiet(), stop_top_level();
       pause += std::chrono::microseconds{10}) {
    // A sender that is descheduled before it has posted its notice makes the system look quiet.
    std::this_thread::sleep_for(pause);
  }
}

void Runtime::wait_until_quiet() {
  for (std::chrono::seconds patience{5}; !dispatcher_.wait_until_quiet(platform::now() + patience); patience *= 2) {
    dispatcher_.log_busy_actors("shutdown is waiting for ");
  }
}

// Returns whether any actor is left.
bool Runtime::stop_top_level() {
  std::vector<Handle> running;
  {
    const std::lock_guard lock{root_lock_};
    if (root_.first_child == nullptr) return false;
    for_each_running_child(root_, [&](Handle child) { running.push_back(child); });
  }
  for (const Handle child : running) send_stop(child);
  return true;
}

std::string Runtime::describe(const Cell& cell) const {
  return fmt::format("{} ({})", path_of(cell), cell.body->type->name);
}

bool is_shutting_down(Handle self) {
  if (is_own_turn(self)) return Runtime::current()->is_shutting_down();
  bool shutting_down = true;
  Generations::with_owner(self.generation, [&](Runtime& owner) { shutting_down = owner.is_shutting_down(); });
  return shutting_down;
}

}  // namespace detail

System::System() : System{Settings{}} {}
System::System(Settings settings) : runtime_{new detail::Runtime{std::move(settings)}} {}
System::~System() { delete runtime_; }

unsigned System::max_workers() const noexcept { return runtime_->dispatcher().size(); }
unsigned System::workers() const noexcept { return runtime_->dispatcher().staffed_workers(); }
unsigned System::threads() const { return runtime_->dispatcher().threads(); }
std::vector<SchedulerEvent> System::scheduler_events() const { return runtime_->dispatcher().events(); }
std::uint64_t System::dead_letters() const noexcept { return runtime_->journal().dead_letters(); }
IdlingReport System::idling() const { return runtime_->dispatcher().idling()->report(); }

}  // namespace tarry
