// The memory of messages, replies and actors. Each thread keeps a stack of free blocks for each size, so the common
// case touches nothing shared. The stacks belong to threads rather than workers: outside senders need them too, and
// they then need no guard against a takeover.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <new>
#include <utility>

namespace tarry::detail {

/// A thread's free blocks of one size. Until it is first used it is both empty and full.
struct Bin {
  void** top = nullptr;
  void** bottom = nullptr;
  void** limit = nullptr;
};

struct Layout {
  std::size_t size;
  std::size_t alignment;
};

template <class T>
inline constexpr Layout layout_of{sizeof(T), alignof(T)};

// Sizes go up by 8 bytes to 128, and then by halves of a power of two. Each is a multiple of the alignment of any type
// that maps to it. Bin 0 is for cells, and larger blocks have no bin.
inline constexpr std::size_t cell_bin = 0;
inline constexpr std::size_t largest_binned_size = std::size_t{32} * 1024;

constexpr std::size_t bin_of(std::size_t size) noexcept {
  if (size <= 128) return (size + 7) / 8;
  const std::size_t doublings = static_cast<std::size_t>(std::bit_width(size - 1)) - 8;
  return 17 + 2 * doublings + (size > (std::size_t{192} << doublings) ? 1 : 0);
}

inline constexpr std::size_t bin_count = bin_of(largest_binned_size) + 1;

[[gnu::tls_model("initial-exec")]] extern constinit thread_local std::array<Bin, bin_count> bins;

void* allocate_from_depot(std::size_t index, std::size_t alignment);
void free_to_depot(void* block, std::size_t index, std::size_t alignment) noexcept;
void* allocate_large(Layout layout);
void free_large(void* block, Layout layout) noexcept;

[[gnu::always_inline]] inline void* allocate_in(std::size_t index, std::size_t alignment) {
  if (bins[index].top == bins[index].bottom) [[unlikely]] {
    return allocate_from_depot(index, alignment);
  }
  return *--bins[index].top;
}

[[gnu::always_inline]] inline void free_in(void* block, std::size_t index, std::size_t alignment) noexcept {
  if (bins[index].top == bins[index].limit) [[unlikely]] {
    free_to_depot(block, index, alignment);
  } else {
    *bins[index].top++ = block;
  }
}

[[gnu::always_inline]] inline void* allocate(Layout layout) {
  return layout.size > largest_binned_size ? allocate_large(layout)
                                           : allocate_in(bin_of(layout.size), layout.alignment);
}

[[gnu::always_inline]] inline void deallocate(void* block, Layout layout) noexcept {
  if (layout.size > largest_binned_size) {
    free_large(block, layout);
  } else {
    free_in(block, bin_of(layout.size), layout.alignment);
  }
}

/// Like `new T(arguments...)`.
template <class T, class... Arguments>
[[gnu::always_inline]] inline T* create(Arguments&&... arguments) {
  void* const block = allocate(layout_of<T>);
  try {
    return ::new (block) T(std::forward<Arguments>(arguments)...);
  } catch (...) {
    deallocate(block, layout_of<T>);
    throw;
  }
}

/// Like `delete object`.
template <class T>
[[gnu::always_inline]] inline void destroy(T* object) noexcept {
  object->~T();
  deallocate(object, layout_of<T>);
}

/// Destroys a pooled object at the end of a scope.
template <class T>
class Owned {
 public:
  explicit Owned(T* object) noexcept : object_{object} {}
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { destroy(object_); }

  T* operator->() const noexcept { return object_; }

 private:
  T* object_;
};

}  // namespace tarry::detail
