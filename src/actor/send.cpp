// The part of a send that is not inlined: other threads' actors, and the dead.
#include "actor/runtime.hpp"
#include "actor/turn.hpp"
#include "platform/processor.hpp"

#include <tarry/detail/send.hpp>

namespace tarry::detail {

namespace {

[[gnu::tls_model("initial-exec")]] constinit thread_local const Message* last_shared = nullptr;

// While others keep sending to an actor, its home joins them: a splice for each send would cost a second cache miss.
bool is_contended(const Cell& cell) noexcept {
  return cell.mailbox.has_shared_mail() && cell.mailbox.newest_shared() != last_shared;
}

}  // namespace

bool send_slowly(Cell& cell, Message* message) noexcept {
  platform::prefetch_for_write(&cell);
  if (Home* const home = cell.mailbox.home(); context.lease.enter(home) && !is_contended(cell)) {
    send_private(*home, cell, message);
    context.lease.leave();
    return true;
  }
  context.lease.leave();
  last_shared = message;
  scheduler::remote_sends.note(cell);
  return send_shared(cell, message);
}

bool send_shared(Cell& cell, Message* message) noexcept {
  scheduler::outgoing.sent = true;
  // Delivery checks the generation too. Checking here keeps a dead letter from waiting behind a stranger's mail.
  switch (Handle{&cell, without_phase(message->generation)}.exists() ? cell.mailbox.push(message) : Push::closed) {
    case Push::must_notify: scheduler::Worker::notify(cell); return true;
    case Push::queued: return true;
    case Push::closed: break;
  }
  discard_undelivered(message);
  free_block(message);
  return false;
}

void discard_undelivered(Message* message) noexcept {
  const Kind& kind = *message->kind;
  const auto count = [&](Runtime& runtime) {
    // The generation is what references are compared by.
    const AnyRef recipient{{.generation = without_phase(message->generation)}};
    runtime.journal().dead_letter({kind.message, kind.actor, recipient,
                                   recipient ? DeadLetter::Reason::stopped : DeadLetter::Reason::empty_reference});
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
