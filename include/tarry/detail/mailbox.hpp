// An actor's two lanes of mail, and the notice that tells its home to look at them.
//
// Invariants
//   M1  Everything in the private lane was sent before, or concurrently with, everything in the shared lane.
//   M2  There is at most one notice. It exists while the shared lane is neither idle nor closed: on its way to the
//       home, or held by it. Whoever takes the lane out of idle has made the notice, and must post it.
//   M3  state_ is zero exactly when the actor is neither ready, running nor in transit. Whoever is told to schedule
//       it is the only one who does.
//   M4  Only the home changes home_. An actor in transit does not run until its notice has reached the new home.
//   M5  A mailbox closes only while there is no notice, so whoever has a notice keeps the actor's cell alive.
//   M6  All bytes zero is a closed mailbox, and nobody but its opener writes to a closed one.
//   M7  A turn's messages stay in the private lane until it ends. The turn may free those before its last, whose link
//       belongs to the home: so a turn needs no lease, and writes nothing that a sender reads.
//
// Field                    Written by       Read by
// shared_                  senders, home    senders, home
// home_                    home             anyone
// first_, tail_, state_    home             home
#pragma once

#include <tarry/detail/atomics.hpp>
#include <tarry/detail/prefetch.hpp>

#include <cstdint>

namespace tarry::detail {

enum class Push { queued, must_notify, closed };

template <class Node, class Home, class Atomics = StdAtomics>
class Mailbox {
 public:
  // Any thread.

  /// Null while the mailbox is closed.
  [[nodiscard]] Home* home() const noexcept {
    // Acquire: pairs with the release in hand_over() and open_away(), so that a new home sees the private lane.
    return home_.load(std::memory_order_acquire);
  }

  [[nodiscard]] Push push(Node* node) noexcept {
    std::uintptr_t head = shared_.load(std::memory_order_relaxed);
    do {
      if (head == closed) return Push::closed;
      node->next = head > notified ? to_node(head) : nullptr;
      // Release: pairs with the acquire in splice(), which must see the payload.
      // Acquire: pairs with the releases that make the lane idle, so that the notice's link is free to reuse.
    } while (!shared_.compare_exchange_weak(head, reinterpret_cast<std::uintptr_t>(node), std::memory_order_acq_rel,
                                            std::memory_order_relaxed));
    return head == idle ? Push::must_notify : Push::queued;
  }

  // The opener of a closed mailbox.

  /// Opens it on the caller's own worker. The caller schedules the actor.
  void open_here(Home* home, Node* first) noexcept {
    fill(first, 0);
    home_.store(home, std::memory_order_relaxed);
    // Release: pairs with the acquire in push(), so that whoever makes a notice finds the home.
    shared_.store(idle, std::memory_order_release);
  }

  /// Opens it in transit to `home`. The caller posts the notice.
  void open_away(Home* home, Node* first) noexcept {
    fill(first, in_transit);
    shared_.store(notified, std::memory_order_relaxed);
    // Release: pairs with the acquire in home().
    home_.store(home, std::memory_order_release);
  }

  // The home.

  /// Returns whether the caller must schedule the actor. The caller has just seen the shared lane empty, or has
  /// spliced it (M1).
  [[nodiscard]] bool append(Node* node) noexcept { return link(node, node, 1) == 0; }

  /// Moves the shared lane, which must have mail, to the end of the private one. Returns whether the caller must
  /// schedule the actor.
  [[nodiscard, gnu::noinline]] bool splice() noexcept {
    // Acquire: pairs with the release in push().
    Node* const newest = to_node(shared_.exchange(notified, std::memory_order_acquire));
    Node* oldest = newest;
    std::uint64_t count = 1;
    for (Node* node = newest->next; node != nullptr; ++count) {
      Node* const older = node->next;
      prefetch_beyond(oldest, older);  // Two links apart, which also suits two senders that take turns.
      node->next = oldest;
      oldest = node;
      node = older;
    }
    return link(oldest, newest, count) == 0;
  }

  /// Takes in the notice. Returns whether the caller must go on to end_turn(), because nobody else will.
  [[nodiscard]] bool accept_notice() noexcept {
    const std::uint64_t before = state_;
    state_ = (before & ~in_transit) | holds_notice;
    return before == 0 || (before & in_transit) != 0;
  }

  /// Removes the `count` messages that a turn has handled, of which `last` is the last (M7). end_turn() follows.
  void remove_handled(const Node* last, std::uint64_t count) noexcept {
    first_ = static_cast<Node*>(last->next);  // Meaningless if the lane is now empty.
    state_ = state_ - count * one_message;
    // Whether there is more mail is often a coin toss. The compiler would make a branch of a plain `if`.
    const auto tail = reinterpret_cast<std::uintptr_t>(static_cast<Link*>(tail_));
    const std::uintptr_t emptied = state_ < one_message ? ~std::uintptr_t{0} : 0;
    tail_ = reinterpret_cast<Link*>(tail ^ ((tail ^ reinterpret_cast<std::uintptr_t>(&first_)) & emptied));
  }

  /// Does remove_handled() and end_turn() in one, if the handled message was all there was. Returns whether it did.
  [[nodiscard]] bool end_only_turn() noexcept {
    if (state_ != one_message) return false;
    state_ = 0;
    tail_ = &first_;
    return true;
  }

  /// Returns whether there is more mail, in which case the caller schedules the actor.
  [[nodiscard]] bool end_turn() noexcept {
    const std::uint64_t state = state_;
    if ((state & holds_notice) == 0) [[likely]] {
      return state != 0;
    }
    if (!has_shared_mail()) {
      if (state != holds_notice) return true;
      // Release: pairs with the acquire in push().
      if (change_shared(notified, idle, std::memory_order_release)) {
        state_ = 0;
        return false;
      }
    }
    static_cast<void>(splice());
    return true;
  }

  /// Moves an actor that is neither running nor in the ready queue. Returns whether the caller must post the notice.
  [[nodiscard]] bool hand_over(Home* to) noexcept {
    const std::uint64_t state = state_;
    bool must_post = false;
    if (state != 0) {
      // If somebody else has made the notice, it will be forwarded and do as well.
      must_post = (state & holds_notice) != 0 || change_shared(idle, notified, std::memory_order_relaxed);
      state_ = (state & ~holds_notice) | in_transit;
    }
    // Release: pairs with the acquire in home().
    home_.store(to, std::memory_order_release);
    return must_post;
  }

  /// Closes an idle mailbox. It fails if a notice is on its way (M5): try again after that one's turn.
  [[nodiscard]] bool close() noexcept {
    if (!change_shared(idle, closed, std::memory_order_relaxed)) return false;
    home_.store(nullptr, std::memory_order_relaxed);
    return true;
  }

  /// A send that happened before this call is seen, by coherence. One that is missed is concurrent (M1).
  [[nodiscard]] bool has_shared_mail() const noexcept { return shared_.load(std::memory_order_relaxed) > notified; }

  /// Only its address may be used.
  [[nodiscard]] const Node* newest_shared() const noexcept { return to_node(shared_.load(std::memory_order_relaxed)); }

  /// How many messages the private lane holds.
  [[nodiscard]] std::uint64_t backlog() const noexcept { return state_ / one_message; }

  /// The ends of the private lane, if it has any messages. The newest one's link means nothing.
  [[nodiscard]] Node* oldest() const noexcept { return first_; }
  [[nodiscard]] Node* newest() const noexcept { return reinterpret_cast<Node*>(static_cast<Link*>(tail_)); }

  /// Whether other threads can add mail without posting a notice.
  [[nodiscard]] bool has_notice() const noexcept { return (state_ & holds_notice) != 0; }

  [[nodiscard]] bool is_idle() const noexcept { return state_ == 0; }

 private:
  using Link = typename Atomics::template Plain<Node*>;  // The type of Node::next, which is its first member.

  // Values of shared_. Any other is the newest message of the lane.
  static constexpr std::uintptr_t closed = 0;
  static constexpr std::uintptr_t idle = 1;
  static constexpr std::uintptr_t notified = 2;

  // Parts of state_.
  static constexpr std::uint64_t holds_notice = 1;
  static constexpr std::uint64_t in_transit = 2;
  static constexpr std::uint64_t one_message = 4;

  static Node* to_node(std::uintptr_t head) noexcept { return reinterpret_cast<Node*>(head); }

  bool change_shared(std::uintptr_t from, std::uintptr_t to, std::memory_order order) noexcept {
    return shared_.compare_exchange_strong(from, to, order, std::memory_order_relaxed);
  }

  void fill(Node* first, std::uint64_t flags) noexcept {
    first_ = first;
    tail_ = &first->next;
    state_ = one_message | flags;
  }

  // Returns the state before.
  std::uint64_t link(Node* first, Node* last, std::uint64_t count) noexcept {
    const std::uint64_t before = state_;
    *static_cast<Link*>(tail_) = first;
    tail_ = &last->next;
    state_ = before + count * one_message;
    return before;
  }

  typename Atomics::template Atomic<std::uintptr_t> shared_{closed};
  typename Atomics::template Atomic<Home*> home_{nullptr};
  Link first_{nullptr};
  typename Atomics::template Plain<Link*> tail_{nullptr};  // Where the next message is linked.
  typename Atomics::template Plain<std::uint64_t> state_{0};
};

}  // namespace tarry::detail
