#include "policy/donation.hpp"

#include "policy/survey.hpp"

#include <utility>

namespace tarry::policy {

std::bitset<donation_window> plan_donation(const DonorLoad& load, const DonationCosts& costs) {
  using Work = std::chrono::duration<double, std::nano>;
  if (load.newest.empty()) return {};
  Work seen{};
  for (const ReadyActor& actor : load.newest) seen += actor.work;
  const double scale = static_cast<double>(load.ready) / static_cast<double>(load.newest.size());
  Work kept = load.running + seen * scale;

  std::bitset<donation_window> picks;
  Work given{};
  for (std::size_t index = load.newest.size(); index-- > 0;) {
    const auto [work, movable] = load.newest[index];
    // The idle worker starts late, and the move must bring the later of the two finishes forward.
    if (!movable || work < costs.move || costs.wake + given + work >= kept) continue;
    picks.set(index);
    given += work;
    kept -= work;
  }
  return given >= costs.wake ? picks : std::bitset<donation_window>{};
}

bool is_light(std::chrono::nanoseconds work, std::uint64_t backlog) {
  constexpr std::chrono::milliseconds too_long_to_leave{4};
  const auto least_cost = work < too_long_to_leave ? 2 * remote_send_cost : streamed_send_cost;
  return work < static_cast<std::int64_t>(backlog) * least_cost;
}

std::size_t NewbornDonation::plan(std::size_t waiting, std::chrono::nanoseconds now) {
  constexpr std::chrono::microseconds worthwhile{250};  // Several times what a wake-up and the moves take.
  constexpr std::size_t most = 1024;                    // Bounds the donor's pause.
  std::size_t count = donation_window;
  if (const auto given_at = std::exchange(given_at_, std::nullopt); given_at && now - *given_at < worthwhile) {
    backoff_.fail(now);
  } else if (given_at) {
    backoff_.clear();
    count = std::min(waiting / 2, most);
  }
  if (backoff_.holds(now) || waiting < 2 * donation_window) return 0;
  given_at_ = now;
  return count;
}

}  // namespace tarry::policy
