#include "testkit/stage.hpp"

#include <tarry/testkit/probe.hpp>

#include <fmt/format.h>

namespace tarry {

void detail::throw_unexpected(std::string_view expected, std::string_view got) {
  throw testkit::Failure{fmt::format("tarry: a probe expected {}, but got {}", expected, got)};
}

namespace testkit {
namespace {

Settings simulated(Settings settings) noexcept {
  settings.max_workers = std::max(settings.max_workers, 1U);
  settings.throughput = 1;
  return settings;
}

}  // namespace

std::string to_string(const Step& step) {
  return fmt::format("{}s {}#{} <- {}", std::chrono::duration<double>{step.time}.count(), step.actor_type, step.actor,
                     step.message_type);
}

Simulation::Simulation(Options options) : Simulation{new Stage{options}, std::move(options.settings)} {}

Simulation::Simulation(Stage* stage, Settings&& settings)
    : System{simulated(std::move(settings)), stage}, stage_{*stage} {}

Simulation::~Simulation() { static_cast<void>(shutdown(std::chrono::days{1})); }

bool Simulation::step() { return stage_.step(); }

bool Simulation::run_within(const std::function<bool()>& condition, std::chrono::nanoseconds timeout) {
  return stage_.run_until(condition, timeout);
}

std::chrono::nanoseconds Simulation::now() const noexcept { return stage_.now().time_since_epoch(); }

std::vector<Step> Simulation::trace() const { return {stage_.trace().begin(), stage_.trace().end()}; }

}  // namespace testkit
}  // namespace tarry
