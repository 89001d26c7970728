#pragma once

#include <tarry/any_ref.hpp>

#include <string_view>

namespace tarry {

/// Published on a system's `events<DeadLetter>()` for each message or reply that found nobody to take it. One of these
/// that is itself undelivered is only counted.
struct DeadLetter {
  enum class Reason {
    stopped,          ///< The recipient stopped before it handled the message.
    empty_reference,  ///< An actor sent it to nobody.
    late_reply,       ///< The asker had stopped waiting for the reply to this message.
  };

  std::string_view message;  ///< The message's type. Like the next, it lasts as long as the program.
  std::string_view actor;    ///< The class that the message was for.
  AnyRef recipient{};        ///< Empty unless the reason is `stopped`.
  Reason reason = Reason::stopped;
};

}  // namespace tarry
