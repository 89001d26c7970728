// The part of a send that is not inlined: other threads' actors, and the dead.
#include "actor/runtime.hpp"
#include "platform/processor.hpp"

#include <tarry/detail/send.hpp>

namespace tarry::detail {

bool send_shared(Handle to, Message* message) noexcept {
  platform::prefetch_for_write(to.cell);
  // Delivery checks the generation too. Checking here keeps a dead letter from waiting behind a stranger's mail.
  switch (to.exists() ? to.cell->mailbox.push(message) : Push::closed) {
    case Push::must_notify: scheduler::Worker::notify(*to.cell); return true;
    case Push::queued: return true;
    case Push::closed: break;
  }
  discard_undelivered(message);
  return false;
}

void discard_undelivered(Message* message) noexcept {
  const Kind& kind = *message->kind;
  const auto count = [&](Runtime& runtime) {
    runtime.journal().dead_letter("message", kind.message, kind.actor,
                                  message->generation != 0 ? "the actor has stopped" : "the reference is empty");
  };
  // Counted first, so that an asker who learns of it finds it counted.
  if (kind.role == Role::user) {
    if (message->generation != 0) {
      Generations::with_owner(message->generation, count);
    } else if (Runtime* const senders = Runtime::current()) {
      count(*senders);
    }
  }
  kind.discard(message);
}

}  // namespace tarry::detail
