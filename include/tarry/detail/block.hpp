// The blocks that carry messages.
#pragma once

#include <tarry/detail/reply.hpp>

namespace tarry::detail {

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

// A union would give an empty message a byte, and so a third more memory.
template <class Contents>
  requires(std::is_empty_v<Contents> && std::is_trivially_copyable_v<Contents>)
struct Block<Contents> : Message {
  template <class... Fields>
  explicit Block(std::in_place_t /*tag*/, Fields&&... fields) : contents(std::forward<Fields>(fields)...) {}

  [[no_unique_address]] Contents contents;
};

template <class M>
struct Request {
  template <class... Fields>
  explicit Request(ReplyTo<typename M::Reply>&& asker, Fields&&... fields)
      : reply_to{std::move(asker)}, message(std::forward<Fields>(fields)...) {}

  ReplyTo<typename M::Reply> reply_to;
  M message;
};

template <class Contents>
Contents& contents_of(Message* message) noexcept {
  return static_cast<Block<Contents>*>(message)->contents;
}

/// A block's contents, which it destroys at the end of a scope.
template <class Contents>
class Opened {
 public:
  explicit Opened(Message* message) noexcept : contents_{contents_of<Contents>(message)} {}
  Opened(const Opened&) = delete;
  Opened& operator=(const Opened&) = delete;
  ~Opened() { contents_.~Contents(); }

  Contents& operator*() const noexcept { return contents_; }
  Contents* operator->() const noexcept { return __builtin_addressof(contents_); }

 private:
  Contents& contents_;
};

/// A message that has no receiver yet.
template <class Contents, class... Fields>
Message* make_message(Kind& kind, Fields&&... fields) {
  Message* const message = create<Block<Contents>>(std::in_place, std::forward<Fields>(fields)...);
  message->kind = &kind;
  return message;
}

using Copier = Message* (*)(Message*);

template <class Contents>
Message* copy_message(Message* message) {
  return make_message<Contents>(*message->kind, std::as_const(contents_of<Contents>(message)));
}

template <class Contents>
Message* move_message(Message* message) {
  return make_message<Contents>(*message->kind, std::move(contents_of<Contents>(message)));
}

template <class Contents>
void discard(Message* message) noexcept {
  const Opened<Contents> unread{message};
}

template <class Contents>
constexpr Kind make_kind(Handler handle, std::string_view actor, std::string_view message, Role role = Role::user) {
  return {.handle = handle,
          .layout = layout_of<Block<Contents>>,
          .role = role,
          .discard = &discard<Contents>,
          .move = &move_message<Contents>,
          .actor = actor,
          .message = message};
}

}  // namespace tarry::detail
