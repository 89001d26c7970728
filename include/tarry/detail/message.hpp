#pragma once

#include <tarry/detail/atomics.hpp>

#include <cstdint>
#include <string_view>

namespace tarry::detail {

struct Body;
struct Message;

/// Tells one actor from every other that has used, or will use, its cell. Zero is nobody.
using Generation = std::uint64_t;

/// What a message is for.
enum class Role : std::uint8_t {
  user,     ///< Goes to a handler, or becomes a dead letter.
  start,    ///< Constructs the actor.
  control,  ///< The runtime's own: handled while the actor stops too, and never a dead letter.
};

/// What the workers have measured of one kind of message, in nanoseconds. A lost update only loses a sample.
struct Timing {
  /// More than any worker's budget, so that a new kind is timed at once.
  static constexpr std::uint32_t unknown = 0xffff'ffff;

  std::atomic<std::uint32_t> cost{unknown};
  std::atomic<std::uint32_t> last_sample{unknown};
};

/// One type of message to one type of actor. It is all that the scheduler knows of either.
struct alignas(cache_line) Kind {
  void (*handle)(Message*, Body*);  ///< Destroys the message, also when the handler throws.
  void (*discard)(Message*) noexcept;
  std::string_view actor;
  std::string_view message;
  Role role = Role::user;
  Timing timing{};
};

/// The head of every message block. The payload follows it.
struct Message {
  Message* next;
  Kind* kind;
  Generation generation;
};

}  // namespace tarry::detail
