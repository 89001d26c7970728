// Observes memory going back to the system.
#pragma once

#include "scheduler/depot.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <vector>

namespace tarry::test {

inline constexpr std::size_t burst_bin = detail::bin_of(4096);

/// Takes 8 MiB from the depot, which sanitizer builds have too, and writes to all of it.
inline std::vector<void*> take_burst() {
  std::vector<void*> blocks(2048);
  for (void*& block : blocks) {
    scheduler::depot::take(burst_bin, {&block, 1});
    std::memset(block, 1, scheduler::depot::block_size(burst_bin));
  }
  return blocks;
}

inline double resident_share(const std::vector<void*>& blocks) {
  const auto page_size = static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE));
  const auto resident = std::ranges::count_if(blocks, [&](void* block) {
    unsigned char state = 0;
    void* const page = static_cast<std::byte*>(block) - reinterpret_cast<std::uintptr_t>(block) % page_size;
    return mincore(page, 1, &state) != 0 || (state & 1) != 0;
  });
  return static_cast<double>(resident) / static_cast<double>(blocks.size());
}

}  // namespace tarry::test
