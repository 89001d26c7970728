// The blocks that carry users' messages, and the functions that take them to a handler.
#pragma once

#include <tarry/detail/body.hpp>
#include <tarry/detail/reply.hpp>
#include <tarry/detail/type_name.hpp>

#include <type_traits>

namespace tarry::detail {

template <class Actor, class M>
concept Handles = requires(Actor& actor, M&& message) { actor.on(std::move(message)); };

template <class M>
concept Askable = requires { typename M::Reply; };

template <class From, class To>
concept ConvertsWithoutLoss =
    std::is_convertible_v<From, To> && (!std::is_arithmetic_v<To> || requires { To{std::declval<From>()}; });

template <class Returned, class Reply>
concept RepliesWith =
    ConvertsWithoutLoss<Returned, Reply> || std::is_same_v<std::remove_cvref_t<Returned>, Result<Reply>>;

template <class Actor, class M>
using Returned = decltype(std::declval<Actor&>().on(std::declval<M>()));

/// Says what is wrong with sending `M` to `Actor`, once. Callers go on only if it returns true.
template <class Actor, class M>
consteval bool check_handler() {
  if constexpr (!Handles<Actor, M>) {
    static_assert(Handles<Actor, M>, "tarry: the actor has no public on() that takes this message");
    return false;
  } else if constexpr (Askable<M>) {
    constexpr bool replies = RepliesWith<Returned<Actor, M>, typename M::Reply>;
    static_assert(replies, "tarry: the handler must return the message's Reply, or a Result of it");
    return replies;
  } else {
    return true;
  }
}

template <class Receiver, class M>
consteval bool check_askable() {
  static_assert(Askable<M>, "tarry: a message that is asked needs `using Reply = ...;`");
  return Askable<M>;
}

// A block's head outlives its contents (M7), so they are in a union and are destroyed by hand.
template <class Contents>
struct Block : Message {
  template <class... Fields>
  explicit Block(std::in_place_t /*tag*/, Fields&&... fields) : contents(std::forward<Fields>(fields)...) {}
  ~Block() {}  // NOLINT(modernize-use-equals-default): a defaulted one would be deleted

  union {
    Contents contents;
  };
};

template <class M>
struct Request {
  template <class... Fields>
  explicit Request(ReplyTo<typename M::Reply>&& asker, Fields&&... fields)
      : reply_to{std::move(asker)}, message(std::forward<Fields>(fields)...) {}

  ReplyTo<typename M::Reply> reply_to;
  M message;
};

/// A block's contents, which it destroys at the end of a scope.
template <class Contents>
class Opened {
 public:
  explicit Opened(Message* message) noexcept : contents_{static_cast<Block<Contents>*>(message)->contents} {}
  Opened(const Opened&) = delete;
  Opened& operator=(const Opened&) = delete;
  ~Opened() { contents_.~Contents(); }

  Contents& operator*() const noexcept { return contents_; }
  Contents* operator->() const noexcept { return __builtin_addressof(contents_); }

 private:
  Contents& contents_;
};

template <class Contents>
void discard(Message* message) noexcept {
  const Opened<Contents> unread{message};
}

template <class Contents>
constexpr Kind make_kind(Handler handle, std::string_view actor, std::string_view message, Role role = Role::user) {
  return {.handle = handle,
          .discard = &discard<Contents>,
          .layout = layout_of<Block<Contents>>,
          .role = role,
          .actor = actor,
          .message = message};
}

template <class Actor, class M>
void handle_letter(Message* message, Body* body) {
  const Opened<M> letter{message};
  static_cast<void>(BodyOf<Actor>::actor(body).on(std::move(*letter)));
}

template <class Actor, class M>
void handle_request(Message* message, Body* body) {
  const Opened<Request<M>> request{message};
  Actor& actor = BodyOf<Actor>::actor(body);
  bool received = false;
  try {
    if constexpr (std::is_void_v<Returned<Actor, M>>) {
      actor.on(std::move(request->message));
      received = request->reply_to.answer();
    } else if constexpr (std::is_convertible_v<Returned<Actor, M>, typename M::Reply> &&
                         !std::is_same_v<std::remove_cvref_t<Returned<Actor, M>>, Result<typename M::Reply>>) {
      received = request->reply_to.answer(tl::in_place, actor.on(std::move(request->message)));
    } else {
      received = request->reply_to.answer(actor.on(std::move(request->message)));
    }
  } catch (...) {
    if (request->reply_to.answer(current_error())) return;
    throw;
  }
  if (!received) report_late_reply(*message->kind);
}

template <class Actor, class M>
inline constinit Kind letter_kind = make_kind<M>(&handle_letter<Actor, M>, type_name<Actor>(), type_name<M>());

template <class Actor, class M>
inline constinit Kind request_kind =
    make_kind<Request<M>>(&handle_request<Actor, M>, type_name<Actor>(), type_name<M>());

}  // namespace tarry::detail
