#pragma once

#include <tarry/detail/context.hpp>
#include <tarry/detail/reply.hpp>
#include <tarry/detail/type_name.hpp>

namespace tarry {

/// The duty to answer an ask. A handler that takes one, as `void on(M, Responder<M::Reply>)`, may keep it for later or
/// send it to another actor. Any thread may use it. Dropping it fails the ask; if the message was told, it does
/// nothing.
template <class T>
class Responder {
 public:
  Responder() = default;
  explicit Responder(detail::ReplyTo<T> reply_to) noexcept : reply_to_{std::move(reply_to)} {}
  Responder(Responder&&) noexcept = default;
  Responder& operator=(Responder other) noexcept {
    std::swap(reply_to_, other.reply_to_);
    std::swap(issuer_, other.issuer_);
    return *this;
  }
  ~Responder() {
    if (!*this) return;
    // If its own handler drops it, that may be on the way out with an exception, which the asker should get.
    if (detail::Serving* const serving = detail::context.serving;
        serving && serving->lent_slot == reply_to_.identity()) {
      *static_cast<detail::ReplyTo<T>*>(serving->reply_to) = std::move(reply_to_);
    } else {
      reply_to_.answer(detail::make_error(Errc::no_reply));
    }
  }

  /// Whether an answer is still owed.
  explicit operator bool() const noexcept { return reply_to_.identity() != nullptr; }

  /// Answers with a value or an `Error`. Only the first answer counts.
  void reply(Result<T> result) {
    if (reply_to_.answer(std::move(result)) == detail::Answer::late) {
      detail::report_late_reply("an ask", detail::type_name<Responder>(), issuer_);
    }
  }

  void reply()
    requires std::is_void_v<T>
  {
    reply(Result<T>{});
  }

  /// Gives the duty up to the runtime.
  [[nodiscard]] detail::ReplyTo<T> release() && noexcept { return std::move(reply_to_); }

 private:
  detail::ReplyTo<T> reply_to_;
  detail::Generation issuer_ = detail::context.accepted;
};

}  // namespace tarry
