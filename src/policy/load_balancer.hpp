// Balancing by measured load: when to look, which change to try, and whether to keep it.
#pragma once

#include "policy/backoff.hpp"
#include "policy/survey.hpp"

#include <optional>

namespace tarry::policy {

/// Looks come soon after a donation, and then twice as far apart each time.
inline constexpr std::chrono::microseconds shortest_look{500};
inline constexpr std::chrono::milliseconds longest_look{32};

/// In a nanosecond.
struct Traffic {
  double messages = 0;
  double remote_sends = 0;
};

/// A change whose effect is yet to be measured.
struct Trial {
  enum class Change { spread, gathering, drain } change;
  std::vector<bool> workers;  ///< Those that it touched.
  Traffic before;             ///< Theirs.
  std::vector<Move> undo;
  bool settled = false;  ///< The first survey after a change shows the cost of changing, and is not judged.
};

/// All that one look leaves for the next.
struct BalanceMemory {
  std::chrono::nanoseconds now{};  ///< The sum of the spans so far.
  std::chrono::nanoseconds interval = shortest_look;
  std::optional<Trial> trial{};
  Backoff parting{std::chrono::milliseconds{16}, std::chrono::seconds{2}};  ///< Of light actors.
  Backoff gathering{std::chrono::milliseconds{64}, std::chrono::seconds{2}};
  Backoff draining = gathering;
};

Plan balance_by_load(const Survey& survey, BalanceMemory& memory);

}  // namespace tarry::policy
