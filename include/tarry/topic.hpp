#pragma once

#include <tarry/address.hpp>
#include <tarry/detail/channel.hpp>

namespace tarry {

/// Sends each message that is published to all of its subscribers. Copies are the same topic, and any thread may use
/// one. `System` and `Self` have topics by name.
template <class M>
class Topic {
  static_assert(std::is_copy_constructible_v<M>, "tarry: the message of a topic must be copyable");

 public:
  /// A new topic, which only its copies reach.
  Topic() = default;
  explicit Topic(const detail::Channel& channel) noexcept : channel_{channel} {}

  /// It gets what is published from now until it unsubscribes or stops. Subscribing twice is subscribing once.
  void subscribe(Address<M> actor) const { channel_.subscribe({actor.handle(), actor.template route_of<M>().letter}); }

  /// What has been published already still arrives.
  void unsubscribe(AnyRef actor) const { channel_.unsubscribe(actor.handle()); }

  /// Tells each subscriber a copy, from the calling thread, and so in order with whatever else the caller sends.
  void publish(const M& message) const { channel_.publish(&detail::send_copies<M>, __builtin_addressof(message)); }

  /// Counts the subscribers that have not begun to stop.
  [[nodiscard]] std::size_t subscribers() const { return channel_.count(); }

 private:
  detail::Channel channel_;
};

}  // namespace tarry
