// Finds actors that await each other in a cycle. A probe follows the asks from one suspended actor to the next, as a
// message, so that nobody reads another actor's state.
#include "actor/instance.hpp"
#include "actor/runtime.hpp"

#include <algorithm>

namespace tarry::detail {
namespace {

// How many actors one probe may visit, over all its branches. It bounds the cost of a long queue of slow asks.
constexpr std::size_t reach = 64;

struct Probe {
  static constexpr Role role = Role::control;

  void apply(Body& body) {
    const Extras* const extras = find_extras(body);
    if (extras == nullptr || !is_suspended(*extras)) return;
    Runtime& runtime = *Runtime::current();
    trail += " awaits " + runtime.describe(*context.cell);
    if (own_handle().generation == origin) return runtime.log(LogLevel::warning, "deadlock until a time-out: " + trail);
    std::vector<Handle> asked = extras->schedule->agenda.asked();
    asked.resize(std::min(asked.size(), --visits_left));
    for (const Handle next : asked) send_control(next, Probe{origin, visits_left / asked.size(), trail});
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
