#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tarry {

/// What `System::shutdown` left undone.
struct ShutdownReport {
  bool drained = true;                 ///< Whether all work ended, and every actor stopped, in time.
  std::uint64_t dead_letters = 0;      ///< How many there were during the shutdown.
  std::uint64_t cancelled_timers = 0;  ///< Of `after` and `every`.
  std::vector<std::string>
      interrupted{};                   ///< Actors that had mail or a suspended handler at the deadline: 100 at most.
  std::vector<std::string> running{};  ///< Handlers that have still not returned. `~System` waits for them.
};

}  // namespace tarry
