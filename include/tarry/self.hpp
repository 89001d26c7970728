#pragma once

#include <tarry/detail/directory.hpp>
#include <tarry/terminated.hpp>
#include <tarry/timer.hpp>

#include <string>

namespace tarry {
namespace detail {
// Those that take a message own it, also if they throw.
void stop_self(Handle self);
bool is_shutting_down(Handle self);
std::string path_of_self(Handle self);
Timer set_timer(Handle self, Message* message, std::chrono::nanoseconds delay, Copier repeat);
void watch(Handle self, Handle watched, Kind& terminated);
void unwatch(Handle self, Handle watched);
void stash(Handle self, Message* message);
void unstash_all(Handle self);
}  // namespace detail

/// An actor's own powers. A constructor whose first parameter is a `Self` is given one, and may keep it. `ref`, `stop`
/// and `stopping` work anywhere. The rest work in the actor's constructor, handlers and destructor, and throw
/// `std::logic_error` anywhere else. `spawn` and `spawn_supervised` start children, which end with this actor.
template <class A>
class Self : public detail::Directory<detail::Handle> {
 public:
  explicit Self(detail::Handle handle) noexcept : Directory{handle} {}

  [[nodiscard]] Ref<A> ref() const noexcept { return Ref<A>{self()}; }

  /// Ends the actor after this handler. Its children finish their mail first, and its own becomes dead letters.
  void stop() const { detail::stop_self(self()); }

  /// Whether the system has begun to shut down. An actor that would otherwise keep itself busy must check it.
  [[nodiscard]] bool stopping() const { return detail::is_shutting_down(self()); }

  /// Such as `/parent/child`. An unnamed actor appears as `$` and its id.
  [[nodiscard]] std::string path() const { return detail::path_of_self(self()); }

  /// Handles `message` once `delay` has passed. Timers end when the actor stops or restarts, or shutdown begins.
  template <class Rep, class Period, class M>
  Timer after(std::chrono::duration<Rep, Period> delay, M message) const {
    return detail::set_timer(self(), letter(std::move(message)), detail::to_delay(delay), nullptr);
  }

  /// Handles a copy of `message` at each multiple of `period`, which must be positive. Missed ticks become one.
  template <class Rep, class Period, class M>
  Timer every(std::chrono::duration<Rep, Period> period, M message) const {
    static_assert(std::is_copy_constructible_v<M>, "tarry: the message of a periodic timer must be copyable");
    if constexpr (std::is_copy_constructible_v<M>) {
      return detail::set_timer(self(), letter(std::move(message)), detail::to_delay(period), &detail::copy_message<M>);
    } else {
      return {};
    }
  }

  /// Asks for one `Terminated` when `actor` ends, or at once if it has. Watching twice is watching once.
  void watch(AnyRef actor) const {
    if constexpr (detail::check_handler<A, Terminated>()) {
      detail::watch(self(), actor.handle(), detail::letter_kind<A, Terminated>);
    }
  }

  /// No `Terminated` for `actor` is handled after this, even if it has already ended.
  void unwatch(AnyRef actor) const { detail::unwatch(self(), actor.handle()); }

  /// Sets a message aside. If it is the one being asked, the ask goes with it, and what this handler returns is
  /// ignored.
  template <class M>
  void stash(M message) const {
    if constexpr (detail::Askable<M>) {
      const detail::Serving* const serving = detail::context.serving;
      if (serving != nullptr && serving->kind == &detail::request_kind<A, M>) {
        auto& reply_to = *static_cast<detail::ReplyTo<typename M::Reply>*>(serving->reply_to);
        return stash(std::move(message), Responder{std::move(reply_to)});
      }
    }
    detail::stash(self(), letter(std::move(message)));
  }

  /// The same, for a handler that takes a `Responder`.
  template <class M>
  void stash(M message, Responder<typename M::Reply> responder) const {
    detail::stash(self(), detail::make_message<detail::Request<M>>(detail::request_kind<A, M>,
                                                                   std::move(responder).release(), std::move(message)));
  }

  /// Puts the stashed messages back, in their order and ahead of all other mail.
  void unstash_all() const { detail::unstash_all(self()); }

 private:
  [[nodiscard]] detail::Handle self() const noexcept { return parent_; }

  template <class M>
  static detail::Message* letter(M message) {
    if constexpr (detail::check_handler<A, M>()) {
      return detail::make_message<M>(detail::letter_kind<A, M>, std::move(message));
    } else {
      return nullptr;
    }
  }
};

}  // namespace tarry
