// What follows an exception. A restart is taken a step a turn, behind the gate:
//
//   requested           until the end of this turn, when its timers and handlers end and its children are told to stop
//   awaiting_children   until the last has ended, when the destructor runs
//   destroyed           until any children that the destructor made have ended
//   backing_off         until the pause is over, when a new instance is constructed and takes the mail
#include "actor/family.hpp"
#include "actor/instance.hpp"
#include "actor/runtime.hpp"
#include "policy/restart_delay.hpp"

#include <fmt/format.h>

#include <random>

namespace tarry::detail {
namespace {

using Stage = Supervisor::Stage;

Supervisor* find_supervisor(const Body& body) noexcept {
  const Extras* const extras = find_extras(body);
  return extras != nullptr ? extras->supervisor.get() : nullptr;
}

void request_restart(Supervisor& supervisor) noexcept {
  if (supervisor.restart == Stage::none) supervisor.restart = Stage::requested;
  close_gate();
}

struct ChildFailure {
  static constexpr Role role = Role::control;
  void apply(Body& /*body*/) const {
    if (!is_stopping()) std::rethrow_exception(exception);
  }
  std::exception_ptr exception;
};

struct SiblingFailure {
  static constexpr Role role = Role::control;

  void apply(Body& body) const {
    Supervisor* const supervisor = find_supervisor(body);
    if (supervisor == nullptr || supervisor->supervision.strategy != Strategy::all_for_one) return;
    if (directive != Directive::restart) return request_stop();
    if (supervisor->restart == Stage::none) supervisor->restart_at = restart_at;
    request_restart(*supervisor);
  }

  Directive directive;
  platform::Time restart_at;
};

// Only a parent knows who its children are.
struct TellSiblings {
  static constexpr Role role = Role::control;

  void apply(Body& body) const {
    for_each_running_child(body, [&](Handle child) { tell(child); });
  }

  void tell(Handle child) const {
    if (child.generation != culprit) send_control(child, failure);
  }

  Generation culprit;
  SiblingFailure failure;
};

Directive choose(const Supervision& supervision, const std::exception_ptr& exception) {
  const auto rule = std::ranges::find_if(supervision.rules, [&](const Rule& one) { return one.matches(exception); });
  return rule != supervision.rules.end() ? rule->directive : supervision.otherwise;
}

// Returns false if the limit has been reached.
bool plan_restart(Supervisor& supervisor, platform::Time now) {
  const Supervision& supervision = supervisor.supervision;
  if (supervisor.restarts == 0 || now - supervisor.window_start > supervision.window) {
    supervisor.window_start = now;
    supervisor.restarts = 0;
  }
  if (supervisor.restarts == supervision.max_restarts) return false;
  // Seeded by the moment, so that actors which fail together spread out, and virtual time repeats itself.
  std::mt19937_64 random{static_cast<std::uint64_t>(now.time_since_epoch().count())};
  const Backoff& backoff = supervision.backoff;
  const double stretch = backoff.jitter * std::generate_canonical<double, 32>(random);
  supervisor.restart_at = now + policy::restart_delay(backoff.min, backoff.max, supervisor.restarts++, stretch);
  return true;
}

const char* consequence_of(Directive directive) {
  switch (directive) {
    case Directive::restart: return "it restarts";
    case Directive::resume: return "it resumes";
    case Directive::escalate: return "it stops and fails its parent";
    case Directive::stop: break;
  }
  return "it stops";
}

}  // namespace

void Runtime::fail(Cell& cell, const Kind& kind) noexcept {
  Body& body = *cell.body;
  Supervisor* const supervisor = find_supervisor(body);
  const std::string_view where = &kind == &control_kind<ChildFailure> ? "a child" : kind.message;
  const bool is_supervised = supervisor != nullptr && kind.role != Role::start && !is_stopping();
  Directive directive = is_supervised ? choose(supervisor->supervision, std::current_exception()) : Directive::stop;
  const bool gives_up = directive == Directive::restart && !plan_restart(*supervisor, dispatcher_.now());
  if (gives_up) directive = Directive::stop;
  log_exception(cell, where, gives_up ? "it stops, having restarted too often" : consequence_of(directive));
  if (directive == Directive::resume) return;

  const Handle parent = body.parent != nullptr ? handle_of(*body.parent) : Handle{};
  if (is_supervised && supervisor->supervision.strategy == Strategy::all_for_one) {
    const TellSiblings news{own_handle().generation, {directive, supervisor->restart_at}};
    if (body.parent != nullptr) {
      send_control(parent, news);
    } else {
      for (const Handle sibling : top_level()) news.tell(sibling);
    }
  }
  if (directive == Directive::restart) return request_restart(*supervisor);
  if (directive == Directive::escalate) send_control(parent, ChildFailure{std::current_exception()});
  made(own_extras().watches).failure = current_error().message;
  kind.role == Role::start ? stop_unconstructed(cell) : request_stop();
}

void Runtime::continue_restarting(Cell& cell) noexcept {
  Body& body = *cell.body;
  Extras& extras = *find_extras(body);
  Supervisor& supervisor = *extras.supervisor;
  if (supervisor.restart == Stage::requested) {
    end_instance(extras);
    stop_children(body);
    supervisor.restart = Stage::awaiting_children;
  }
  if (body.first_child != nullptr) return;
  if (supervisor.restart == Stage::awaiting_children) {
    supervisor.restart = Stage::destroyed;
    destruct(cell);
    extras.held.prepend(extras.stashed);
    if (body.first_child != nullptr || is_stopping()) return;
  }
  // A pause is not sat out, nor an instance constructed, only to be stopped.
  if (!extras.held.empty() && is_stop(extras.held.front())) return request_stop();
  supervisor.restart = dispatcher_.now() < supervisor.restart_at ? Stage::backing_off : Stage::none;
  if (supervisor.restart == Stage::backing_off) own_schedule();
  update_alarm(extras);
  if (supervisor.restart == Stage::backing_off) return;
  try {
    handle_now(supervisor.copy_start(supervisor.start));
  } catch (...) {
    fail(cell, *supervisor.start->kind);
  }
}

void Runtime::log_exception(const Cell& cell, std::string_view where, std::string_view consequence) noexcept {
  log(LogLevel::error,
      fmt::format("{} threw in {}, and {}: {}", describe(cell), where, consequence, current_error().message));
}

}  // namespace tarry::detail
