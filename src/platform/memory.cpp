#include "platform/memory.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <new>

namespace tarry::platform {

std::byte* map_memory(std::size_t size) {
  void* const mapping = mmap(nullptr, 2 * size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) throw std::bad_alloc{};
  const std::size_t lead = size - reinterpret_cast<std::uintptr_t>(mapping) % size;
  std::byte* const start = static_cast<std::byte*>(mapping) + lead;
  munmap(mapping, lead);
  if (lead != size) munmap(start + size, size - lead);
  return start;
}

void prefer_huge_pages(std::byte* start, std::size_t size) noexcept { madvise(start, size, MADV_HUGEPAGE); }

void release_memory(std::byte* start, std::size_t size) noexcept { madvise(start, size, MADV_DONTNEED); }

}  // namespace tarry::platform
