#include "actor/caller.hpp"
#include "actor/runtime.hpp"
#include "actor/turn.hpp"
#include "platform/futex.hpp"

#include <tarry/detail/reply.hpp>

namespace tarry::detail {
namespace {

// A reply's slot may be gone as soon as it is answered, so the stamp for its asker is kept apart, by address.
scheduler::WakeStamp& stamp_for(const void* word) noexcept {
  struct alignas(cache_line) Line {
    scheduler::WakeStamp stamp;
  };
  static constinit std::array<Line, 61> lines;
  return lines[reinterpret_cast<std::uintptr_t>(word) % lines.size()].stamp;
}

void sleep_until_answered(Rendezvous<>& rendezvous, platform::Time deadline) noexcept {
  if (!rendezvous.prepare_to_sleep()) return;
  while (platform::futex_wait(rendezvous.word(), Rendezvous<>::asleep, deadline) && !rendezvous.is_answered()) {
  }
}

}  // namespace

bool publish_reply(Rendezvous<>& rendezvous, const Waker& waker) noexcept {
  const auto* const word = &rendezvous.word();
  Waker suspended;
  const Asker asker = rendezvous.answer([&] { suspended = waker; });
  if (asker == Asker::suspended) {
    send(suspended.actor, *suspended.kind, make_message<Ticket>(*suspended.kind, suspended.ticket));
    return true;
  }
  scheduler::outgoing.sent = true;
  if (asker == Asker::asleep) {
    stamp_for(word).stamp();
    platform::futex_wake(word);
  }
  return asker != Asker::gone;
}

bool wait_for_reply(Rendezvous<>& rendezvous, Generation actor, std::chrono::nanoseconds timeout) {
  if (rendezvous.is_answered()) return true;
  if (auto* const driver = scheduler::Driver::current()) return driver->wait_for_reply(rendezvous, timeout);
  Caller* const caller = find_caller(actor);
  if (caller == nullptr) {
    sleep_until_answered(rendezvous, platform::now() + timeout);
    return rendezvous.is_answered();
  }
  scheduler::Attempt attempt = caller->wait.begin(caller->model);
  attempt.window = std::min(attempt.window, timeout);
  if (scheduler::Wait::spin(attempt, {}, [&] { return rendezvous.is_answered(); })) {
    caller->wait.hit(attempt);
    return true;
  }
  caller->wait.miss(attempt, stamp_for(&rendezvous.word()),
                    [&] { sleep_until_answered(rendezvous, attempt.start + timeout); });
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
    case Errc::no_reply: return {"the Responder was destroyed without an answer, by a handler or with its actor", code};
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
