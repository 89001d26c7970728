#include "actor/runtime.hpp"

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

Runtime::Runtime(Settings settings, std::unique_ptr<scheduler::Driver> driver)
    : driver_{std::move(driver)}, settings_{checked(std::move(settings))} {
  idling_ = dispatcher_.idling();
}

std::string Runtime::describe(const Cell& cell) const {
  return fmt::format("{} ({})", path_of(cell), cell.body->type->name);
}

}  // namespace detail

System::System() : System{Settings{}} {}
System::System(Settings settings) : System{std::move(settings), nullptr} {}
System::System(Settings settings, scheduler::Driver* driver)
    : Directory{new detail::Runtime{std::move(settings), std::unique_ptr<scheduler::Driver>{driver}}} {}
System::~System() { delete &runtime(); }

ShutdownReport System::shut_down_within(std::chrono::nanoseconds timeout) { return runtime().shut_down(timeout); }

unsigned System::max_workers() const noexcept { return runtime().dispatcher().size(); }
unsigned System::workers() const noexcept { return runtime().dispatcher().staffed_workers(); }
unsigned System::threads() const { return runtime().dispatcher().threads(); }
std::vector<SchedulerEvent> System::scheduler_events() const { return runtime().dispatcher().events(); }
std::uint64_t System::dead_letters() const noexcept { return runtime().journal().dead_letters(); }
IdlingReport System::idling() const { return runtime().dispatcher().idling()->report(); }

}  // namespace tarry
