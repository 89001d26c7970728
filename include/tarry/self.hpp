#pragma once

#include <tarry/detail/spawn.hpp>

#include <string>

namespace tarry {
namespace detail {
void stop_self(Handle self);
bool is_shutting_down(Handle self);
std::string path_of_self(Handle self);
}  // namespace detail

/// An actor's own powers. A constructor whose first parameter is a `Self` is given one, and may keep it. `spawn` and
/// `path` work in the actor's constructor, handlers and destructor, and throw `std::logic_error` anywhere else.
template <class A>
class Self {
 public:
  explicit Self(detail::Handle handle) noexcept : handle_{handle} {}

  [[nodiscard]] Ref<A> ref() const noexcept { return Ref<A>{handle_}; }

  /// Starts a child, which ends with this actor at the latest.
  template <class Child, class... Arguments>
    requires(!detail::starts_with_options<Arguments...>)
  Ref<Child> spawn(Arguments&&... arguments) const {
    return detail::spawn<Child>(handle_, nullptr, std::forward<Arguments>(arguments)...);
  }

  template <class Child, class... Arguments>
  Ref<Child> spawn(const SpawnOptions& options, Arguments&&... arguments) const {
    return detail::spawn<Child>(handle_, &options, std::forward<Arguments>(arguments)...);
  }

  /// Ends the actor after this handler. Its children finish their mail first, and its own becomes dead letters.
  void stop() const { detail::stop_self(handle_); }

  /// Whether the system has begun to shut down. An actor that would otherwise keep itself busy must check it.
  [[nodiscard]] bool stopping() const { return detail::is_shutting_down(handle_); }

  /// Such as `/parent/child`. An unnamed actor appears as `$` and its id.
  [[nodiscard]] std::string path() const { return detail::path_of_self(handle_); }

 private:
  detail::Handle handle_;
};

}  // namespace tarry
