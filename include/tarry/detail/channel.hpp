// A topic without its message type.
#pragma once

#include <tarry/detail/block.hpp>
#include <tarry/detail/send.hpp>

namespace tarry::detail {

struct Subscriber {
  Handle actor;
  Kind* kind;
};

/// Sends `message` to each subscriber that is running. Returns whether all were.
using SendCopies = bool (*)(const Subscriber* first, const Subscriber* end, const void* message);

template <class M>
bool send_copies(const Subscriber* first, const Subscriber* end, const void* message) {
  bool all_run = true;
  for (const Subscriber* to = first; to != end; ++to) {
    if (to->actor.is_running()) [[likely]] {
      send(to->actor, *to->kind, create<Block<M>>(std::in_place, *static_cast<const M*>(message)));
    } else {
      all_run = false;
    }
  }
  return all_run;
}

/// A counted reference to a set of subscribers. It counts for itself, because <memory> is slow to compile.
class Channel {
 public:
  Channel();
  Channel(const Channel& other) noexcept;
  Channel& operator=(Channel other) noexcept {
    std::swap(state_, other.state_);
    return *this;
  }
  ~Channel();

  void subscribe(Subscriber subscriber) const;
  void unsubscribe(Handle actor) const;
  void publish(SendCopies send_all, const void* message) const;
  [[nodiscard]] std::size_t count() const;

  /// Whether this is the only reference, and nobody subscribes.
  [[nodiscard]] bool is_unused() const;

  /// How many subscribers it holds memory for, the stopped included.
  [[nodiscard]] std::size_t footprint() const noexcept;

 private:
  struct State;

  State* state_;
};

}  // namespace tarry::detail
