// Whether a busy worker should give ready actors to an idle one, and which.
#pragma once

#include <bitset>
#include <chrono>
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

}  // namespace tarry::policy
