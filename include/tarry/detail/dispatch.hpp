// The functions that take a user's message to its handler, and the kinds that point to them.
#pragma once

#include <tarry/detail/block.hpp>
#include <tarry/detail/body.hpp>
#include <tarry/detail/job.hpp>
#include <tarry/detail/signature.hpp>

namespace tarry::detail {

template <class Actor, class M>
inline constinit Kind resume_kind =
    make_kind<Ticket>(&handle_resumption, type_name<Actor>(), type_name<M>(), Role::control);

template <class Actor, class M, class Reply>
void start_job(Actor& actor, M& message, const Kind& kind, ReplyTo<Reply>& reply_to) {
  constexpr bool reentrant = requires { requires Actor::reentrant; };
  using Outcome = typename Returned<Actor, M>::Outcome;
  Job* job = nullptr;
  try {
    job = create<JobOf<Outcome, Reply>>(actor.on(std::move(message)), std::move(reply_to), kind, resume_kind<Actor, M>,
                                        reentrant);
  } catch (...) {
    return reply_to.fail_or_rethrow();
  }
  run_job(*job, job->root);
}

template <class Actor, class M>
void handle_letter(Message* message, Body* body) {
  const Opened<M> letter{message};
  Actor& actor = BodyOf<Actor>::actor(body);
  if constexpr (HandlesWithResponder<Actor, M>) {
    actor.on(std::move(*letter), Responder<typename M::Reply>{});
  } else if constexpr (is_task<Returned<Actor, M>>) {
    ReplyTo<void> nobody;
    start_job(actor, *letter, *message->kind, nobody);
  } else {
    static_cast<void>(actor.on(std::move(*letter)));
  }
}

template <class Actor, class M>
void handle_request(Message* message, Body* body) {
  const Opened<Request<M>> request{message};
  Actor& actor = BodyOf<Actor>::actor(body);
  auto& reply_to = request->reply_to;
  Serving serving{message->kind, &reply_to};
  const Replaced scope{context.serving, &serving};
  if constexpr (HandlesWithResponder<Actor, M>) {
    serving.lent_slot = reply_to.identity();
    try {
      actor.on(std::move(request->message), Responder{std::exchange(reply_to, {})});
    } catch (...) {
      return reply_to.fail_or_rethrow();
    }
    if (reply_to.identity() != nullptr) reply_to.answer(make_error(Errc::no_reply));
  } else if constexpr (is_task<Returned<Actor, M>>) {
    start_job(actor, request->message, *message->kind, reply_to);
  } else {
    reply_to.answer_with(*message->kind, [&]() -> decltype(auto) { return actor.on(std::move(request->message)); });
  }
}

template <class Actor, class M>
inline constinit Kind letter_kind = make_kind<M>(&handle_letter<Actor, M>, type_name<Actor>(), type_name<M>());

template <class Actor, class M>
inline constinit Kind request_kind =
    make_kind<Request<M>>(&handle_request<Actor, M>, type_name<Actor>(), type_name<M>());

}  // namespace tarry::detail
