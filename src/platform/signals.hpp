// A handler rather than sigwait(), which works only if every thread was started with the signals blocked.
#pragma once

namespace tarry::platform {

/// Starts to catch SIGINT and SIGTERM. Returns false if they are being caught already.
[[nodiscard]] bool catch_stop_signals() noexcept;

/// Returns the first that has been caught since then.
int wait_for_stop_signal() noexcept;

/// Gives them back their earlier actions.
void release_stop_signals() noexcept;

}  // namespace tarry::platform
