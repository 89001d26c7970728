#include "actor/runtime.hpp"
#include "actor/turn.hpp"
#include "platform/futex.hpp"

#include <tarry/detail/reply.hpp>

namespace tarry::detail {

bool publish_reply(Rendezvous<>& rendezvous, const Waker& waker) noexcept {
  const auto* const word = &rendezvous.word();
  Waker suspended;
  const Asker asker = rendezvous.answer([&] { suspended = waker; });
  if (asker == Asker::suspended)
    send(suspended.actor, *suspended.kind, make_message<Ticket>(*suspended.kind, suspended.ticket));
  if (asker == Asker::asleep) platform::futex_wake(word);
  return asker != Asker::gone;
}

bool wait_for_reply(Rendezvous<>& rendezvous, std::chrono::nanoseconds timeout) noexcept {
  if (rendezvous.is_answered()) return true;
  const platform::Time deadline = platform::now() + timeout;
  if (rendezvous.prepare_to_sleep()) {
    while (platform::futex_wait(rendezvous.word(), Rendezvous<>::asleep, deadline) && !rendezvous.is_answered()) {
    }
  }
  return rendezvous.is_answered();
}

void report_late_reply(std::string_view message, std::string_view actor, Generation responder) noexcept {
  const auto count = [&](Runtime& runtime) {
    runtime.journal().dead_letter({.message = message, .actor = actor, .reason = DeadLetter::Reason::late_reply});
  };
  Generations::with_owner(responder, count);
}

Error make_error(Errc code) {
  switch (code) {
    case Errc::timed_out: return {"no reply came in time", code};
    case Errc::stopped: return {"the actor has stopped", code};
    case Errc::no_reply: return {"the handler dropped its Responder without answering", code};
    case Errc::would_block: return {"get() would block a worker: inside a handler, use co_await", code};
    case Errc::handler_failed: break;
  }
  return {"the handler threw something that is not a std::exception", code};
}

Error current_error() {
  try {
    throw;
  } catch (const std::exception& exception) {
    return {exception.what()};
  } catch (...) {
    return make_error(Errc::handler_failed);
  }
}

}  // namespace tarry::detail
