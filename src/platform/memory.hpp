#pragma once

#include <cstddef>

namespace tarry::platform {

/// Whether a sanitizer watches the heap, in which case a pool would hide faults from it.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
inline constexpr bool heap_is_checked = true;
#elif defined(__has_feature)
inline constexpr bool heap_is_checked = __has_feature(address_sanitizer) || __has_feature(thread_sanitizer);
#else
inline constexpr bool heap_is_checked = false;
#endif

/// Zeroed memory for the life of the process, aligned to its size, a power of two. Throws std::bad_alloc.
std::byte* map_memory(std::size_t size);

/// Asks for huge pages, which save page faults and TLB misses and waste what is not used of them.
void prefer_huge_pages(std::byte* start, std::size_t size) noexcept;

/// Gives the pages back to the system. They stay addressable, and read as zero.
void release_memory(std::byte* start, std::size_t size) noexcept;

}  // namespace tarry::platform
