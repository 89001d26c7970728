#include "policy/donation.hpp"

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

}  // namespace tarry::policy
