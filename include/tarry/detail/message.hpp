#pragma once

#include <tarry/detail/atomics.hpp>
#include <tarry/detail/pool.hpp>

#include <cstdint>
#include <string_view>

namespace tarry::detail {

struct Body;
struct Message;

/// Tells one actor from every other that has used, or will use, its cell. Zero is nobody.
using Generation = std::uint64_t;

using Handler = void (*)(Message*, Body*);

/// What a message is for.
enum class Role : std::uint8_t {
  user,     ///< Goes to a handler, or becomes a dead letter.
  start,    ///< Constructs the actor.
  ordered,  ///< The runtime's own, never a dead letter. It waits its turn like a user's.
  control,  ///< The same, but it is handled even while the actor is suspended or stopping.
};

/// What the workers have measured of one kind of message, in nanoseconds. A lost update only loses a sample.
struct Timing {
  /// More than any worker's budget, so that a new kind is timed at once.
  static constexpr std::uint32_t unknown = 0xffff'ffff;

  std::atomic<std::uint32_t> cost{unknown};
  std::atomic<std::uint32_t> last_sample{unknown};
  std::atomic<std::uint32_t> sends{0};  ///< Roughly how many messages its handler sends.
  std::atomic<bool> blocks{false};      ///< Its handler has been seen asleep in the kernel.
};

/// One type of message to one type of actor. It is all that the scheduler knows of either.
struct alignas(cache_line) Kind {
  Handler handle;  ///< Destroys the contents, also when it throws, and leaves the block to the caller.
  Layout layout;
  std::size_t bin_offset = sizeof(Bin) * bin_of(layout.size);
  Timing timing{};
  Role role = Role::user;
  void (*discard)(Message*) noexcept;  ///< Destroys the contents unhandled.
  Message* (*move)(Message*);          ///< Moves the contents to a new block.
  std::string_view actor;
  std::string_view message;
};

/// The head of every message block. The payload follows it.
struct Message {
  Message* next;
  Kind* kind;
  Generation generation;
};

[[gnu::always_inline]] inline void free_block(Message* message) noexcept {
  const Kind& kind = *message->kind;
  Bin& bin = *reinterpret_cast<Bin*>(reinterpret_cast<std::byte*>(bins.data()) + kind.bin_offset);
  if (!bin.try_push(message)) [[unlikely]] {
    free_slowly(message, kind.layout);
  }
}

}  // namespace tarry::detail
