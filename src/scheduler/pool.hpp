#pragma once

namespace tarry::scheduler {

/// Returns the calling thread's free blocks to the depot, so that they pin no pages.
void empty_bins() noexcept;

}  // namespace tarry::scheduler
