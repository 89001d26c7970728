#pragma once

#include <tl/expected.hpp>

#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

namespace tarry {

/// Why an ask failed.
enum class Errc {
  timed_out = 1,   ///< No reply came in time. The message may still be handled.
  stopped,         ///< The actor stopped before it handled the message.
  handler_failed,  ///< The handler threw, or returned an error of its own.
  no_reply,        ///< Its `Responder` was destroyed without an answer.
  would_block,     ///< `get()` was called inside a handler.
};

/// A failure, as a value. A handler reports its own with `return tarry::Error{"no such key"};`.
struct Error {
  std::string message;
  Errc code = Errc::handler_failed;

  bool operator==(const Error&) const = default;
};

/// What `Result::value()` throws. `what()` is the error's message.
class BadResult : public std::runtime_error {
 public:
  explicit BadResult(const Error& error) : std::runtime_error{error.message}, code_{error.code} {}

  [[nodiscard]] Errc code() const noexcept { return code_; }

 private:
  Errc code_;
};

/// A reply, or the error that came in its place.
template <class T>
class [[nodiscard]] Result : public tl::expected<T, Error> {
  using Expected = tl::expected<T, Error>;

 public:
  using Expected::Expected;
  Result() = default;
  Result(Expected expected) : Expected{std::move(expected)} {}
  Result(Error error) : Expected{tl::unexpect, std::move(error)} {}

  /// The reply. Throws `BadResult` if there is none. A temporary gives it by value, so that it cannot dangle.
  std::add_lvalue_reference_t<T> value() & { return checked(*this); }
  std::add_lvalue_reference_t<const T> value() const& { return checked(*this); }
  T value() && { return checked(std::move(*this)); }

  /// Without this, either side could also be taken for a plain value.
  template <class Other>
  bool operator==(const Result<Other>& other) const {
    return static_cast<const Expected&>(*this) == static_cast<const tl::expected<Other, Error>&>(other);
  }

 private:
  template <class Self>
  static decltype(auto) checked(Self&& self) {
    if (!self.has_value()) throw BadResult{self.error()};
    if constexpr (!std::is_void_v<T>) return *std::forward<Self>(self);
  }
};

}  // namespace tarry
