// Whether a busy worker should give ready actors to an idle one, and which.
#pragma once

#include "policy/backoff.hpp"

#include <bitset>
#include <chrono>
#include <cstdint>
#include <optional>
#include <span>

namespace tarry::policy {

/// The most ready actors that one decision looks at.
inline constexpr std::size_t donation_window = 32;

struct ReadyActor {
  std::chrono::nanoseconds work{};  ///< Its backlog times the sampled cost of a message.
  bool movable = true;
};

struct DonorLoad {
  std::span<const ReadyActor> newest;  ///< The end of the ready queue, `donation_window` long at most.
  std::size_t ready = 0;               ///< The length of the whole queue.
  std::chrono::nanoseconds running{};  ///< The work of a handler that is about to start, if any.
};

struct DonationCosts {
  std::chrono::nanoseconds wake;  ///< Until a sleeping worker runs.
  std::chrono::nanoseconds move;  ///< The least work for which an actor's state is worth taking to another cache.
};

/// Picks about half of the work from `load.newest`, or nothing if the idle worker would not earn its wake-up.
std::bitset<donation_window> plan_donation(const DonorLoad& load, const DonationCosts& costs);

/// Whether a backlog is the kind that may not pay for a move. The deeper it is, the cheaper its messages may be.
bool is_light(std::chrono::nanoseconds work, std::uint64_t backlog);

/// Decides how many actors that have not yet started go to an idle worker. Nothing tells how much work they will
/// make, so it tries a few. It gives half if they kept the receiver busy, and backs off if not.
class NewbornDonation {
 public:
  /// Called whenever a worker is seen idle while `waiting` actors have not started.
  [[nodiscard]] std::size_t plan(std::size_t waiting, std::chrono::nanoseconds now);

 private:
  std::optional<std::chrono::nanoseconds> given_at_;
  Backoff backoff_{std::chrono::microseconds{250}, std::chrono::milliseconds{128}};
};

}  // namespace tarry::policy
