#include "actor/caller.hpp"

#include "actor/runtime.hpp"

#include <array>

namespace tarry::detail {
namespace {

// Trivially destructible, so that a destructor that runs after that of the records may still ask.
constinit thread_local bool thread_is_exiting = false;

struct Records {
  struct Record {
    Generation range = 0;
    std::unique_ptr<Caller> caller;
  };

  ~Records() { thread_is_exiting = true; }

  std::array<Record, 8> recent;  // A guess at more systems than a thread asks in turn.
  std::size_t added = 0;
};

}  // namespace

Caller* find_caller(Generation actor) noexcept {
  if (actor == 0 || thread_is_exiting) return nullptr;
  thread_local Records records;
  const Generation range = Generations::range_of(actor);
  for (const Records::Record& record : records.recent) {
    if (record.range == range) return record.caller.get();
  }
  try {
    std::shared_ptr<scheduler::Idling> idling;
    Generations::with_owner(actor, [&](Runtime& owner) { idling = owner.idling(); });
    if (idling == nullptr) return nullptr;
    Records::Record& oldest = records.recent[records.added++ % records.recent.size()];
    oldest = {range, std::make_unique<Caller>(std::move(idling))};
    return oldest.caller.get();
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

}  // namespace tarry::detail
