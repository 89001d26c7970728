// Finds actors that await each other in a cycle. A probe follows the asks from one suspended actor to the next, as a
// message, so that nobody reads another actor's state.
#include "actor/family.hpp"
#include "actor/instance.hpp"
#include "actor/runtime.hpp"

#include <algorithm>

namespace tarry::detail {
namespace {

// How many actors one probe may visit, over all its branches. It bounds the cost of a long queue of slow asks.
constexpr std::size_t reach = 64;

// Whom an actor's mail is waiting for: those that its suspended handler has asked or, in a restart, its children.
std::vector<Handle> awaited_by(const Body& body, std::size_t most) {
  const Extras* const extras = find_extras(body);
  if (extras != nullptr && is_suspended(*extras)) return extras->schedule->agenda.asked(most);
  std::vector<Handle> children;
  if (extras != nullptr && is_restarting(*extras)) {
    for_each_running_child(body, [&](Handle child) { children.push_back(child); });
  }
  children.resize(std::min(children.size(), most));
  return children;
}

struct Probe {
  static constexpr Role role = Role::control;

  void apply(Body& body) {
    const std::vector<Handle> awaited = awaited_by(body, visits_left);
    if (awaited.empty()) return;
    Runtime& runtime = *Runtime::current();
    trail += " awaits " + runtime.describe(*context.cell);
    if (own_handle().generation == origin) return runtime.log(LogLevel::warning, "deadlock until a time-out: " + trail);
    for (const Handle next : awaited) send_control(next, Probe{origin, (visits_left - 1) / awaited.size(), trail});
  }

  Generation origin;
  std::size_t visits_left;
  std::string trail;
};

}  // namespace

void look_for_cycle(Handle asked) {
  send_control(asked, Probe{own_handle().generation, reach, Runtime::current()->describe(*context.cell)});
}

}  // namespace tarry::detail
