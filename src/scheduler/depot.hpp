// The process-wide store behind the threads' bins. It is never destroyed, so static destructors may still send.
#pragma once

#include "platform/clock.hpp"

#include <tarry/detail/pool.hpp>

#include <span>

namespace tarry::scheduler::depot {

/// Free memory goes back to the system once it has gone unused for this long.
inline constexpr platform::Duration retention = std::chrono::seconds{1};

constexpr std::size_t block_size(std::size_t bin) noexcept {
  if (bin == detail::cell_bin) return 64;
  if (bin <= 16) return bin * 8;
  return std::size_t{bin % 2 == 1 ? 192U : 256U} << ((bin - 17) / 2);
}

/// Fills `blocks` from its end, in rising order of address. Returns how many it filled: one at least, or it throws.
std::size_t take(std::size_t bin, std::span<void*> blocks);

void give(std::size_t bin, std::span<void* const> blocks) noexcept;

/// Blocks too large for a bin are kept whole.
void* take_large(detail::Layout layout);
void give_large(void* block, detail::Layout layout) noexcept;

/// Releases the memory that has been free since `before`, except for `keep_bytes` of it.
void trim(platform::Time before, std::size_t keep_bytes = 0) noexcept;

}  // namespace tarry::scheduler::depot
