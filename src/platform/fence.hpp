#pragma once

namespace tarry::platform {

/// Whether heavy_fence() works here. A sandbox or an old kernel may refuse it.
bool has_heavy_fence() noexcept;

/// Makes every running thread of the process pass a full fence, so that they need only stop the compiler's reordering.
/// Returns false if the system has stopped allowing it.
[[nodiscard]] bool heavy_fence() noexcept;

}  // namespace tarry::platform
