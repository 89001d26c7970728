#include "actor/runtime.hpp"
#include "platform/futex.hpp"

#include <tarry/detail/reply.hpp>

namespace tarry::detail {

bool publish_reply(Rendezvous<>& rendezvous) noexcept {
  const auto* const word = &rendezvous.word();
  const Asker asker = rendezvous.answer();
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

void report_late_reply(const Kind& kind) noexcept {
  Runtime::current()->journal().dead_letter("reply to", kind.message, kind.actor, "the asker has stopped waiting");
}

Error make_error(Errc code) {
  switch (code) {
    case Errc::timed_out: return {"no reply came in time", code};
    case Errc::stopped: return {"the actor has stopped", code};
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
