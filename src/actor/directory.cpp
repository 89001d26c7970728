#include "actor/runtime.hpp"
#include "actor/turn.hpp"

#include <tarry/detail/directory.hpp>

namespace tarry::detail {

Runtime& runtime_of(Handle self, std::string_view call) {
  require_own_turn(self, call);
  return *Runtime::current();
}

Channel find_channel(Runtime& runtime, const void* type, std::string_view name) {
  return runtime.topics().find_or_add(type, name);
}

Handle find_actor(Runtime& runtime, const ActorType* type, std::string_view path) {
  return runtime.names().find(type, path);
}

}  // namespace tarry::detail
