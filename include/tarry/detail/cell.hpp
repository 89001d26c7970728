#pragma once

#include <tarry/detail/mailbox.hpp>
#include <tarry/detail/message.hpp>
#include <tarry/detail/queue.hpp>

namespace tarry::detail {

struct Cell;

/// The part of a worker that a send touches.
struct Home {
  Queue<Cell> ready;
};

/// Something that can be posted to a worker.
struct Notice {
  Notice* next = nullptr;
};

/// What an actor does with its mail. It is kept in the low bits of the cell's generation, so that one comparison tells
/// that a message is for this actor and may go straight to its handler.
enum class Phase : std::uint8_t {
  running,
  gated,  ///< Mail is set aside: a handler is suspended, the actor is restarting, or older mail is still set aside.
  stop_requested,
  awaiting_children,
  destroyed,
  ended,
};

inline constexpr Generation phase_bits = 7;
inline constexpr Generation held_bit = 8;  ///< Set for life in the generation of an actor that must not migrate.
inline constexpr Generation generation_step = 16;

constexpr Phase phase_of(Generation generation) noexcept { return static_cast<Phase>(generation & phase_bits); }
constexpr Generation without_phase(Generation generation) noexcept { return generation & ~phase_bits; }

/// An actor's slot. Cells stay addressable for the life of the process, and all bytes zero is an empty one.
struct alignas(cache_line) Cell : Notice {
  Mailbox<Message, Home> mailbox;
  std::atomic<Generation> generation{0};
  Body* body = nullptr;

  [[nodiscard]] bool is_held() const noexcept { return (generation.load(std::memory_order_relaxed) & held_bit) != 0; }
};
static_assert(sizeof(Cell) == cache_line);

/// The cell of references to nobody, so that no send tests for null.
extern constinit Cell empty_cell;

/// An untyped reference.
struct Handle {
  Cell* cell = &empty_cell;
  Generation generation = 0;

  /// Whether the actor's cell still holds it, although it may be stopping.
  [[nodiscard]] bool exists() const noexcept {
    // Acquire: pairs with the release that clears the generation, so that join() sees the destructor's work.
    return generation != 0 && without_phase(cell->generation.load(std::memory_order_acquire)) == generation;
  }

  /// Whether the actor has yet to begin stopping. It may do so at any moment.
  [[nodiscard]] bool is_running() const noexcept {
    return generation != 0 &&
           cell->generation.load(std::memory_order_relaxed) - generation <= static_cast<Generation>(Phase::gated);
  }
};

}  // namespace tarry::detail
