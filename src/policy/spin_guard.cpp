#include "policy/spin_guard.hpp"

#include <algorithm>

namespace tarry::policy {

void SpinGuard::review(Time now, const MachineLoad& load) noexcept {
  // Guesses. A kernel thread that passes through is gone by the third look, and a tenth of the quota is kept for work.
  constexpr unsigned crowded_for_good = 3;
  constexpr double usable = 0.9;

  crowded_reviews_ = load.crowded ? crowded_reviews_ + 1 : 0;
  if (quota_) {
    credit_ += usable * *quota_ * (now - reviewed_) - (load.cpu_time - cpu_time_);
    credit_ = std::clamp<decltype(credit_)>(credit_, -ban, ban);
  }
  banned_ = crowded_reviews_ >= crowded_for_good || credit_.count() < 0;
  reviewed_ = now;
  cpu_time_ = load.cpu_time;
  spun_ = {};
}

}  // namespace tarry::policy
