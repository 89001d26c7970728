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

  [[nodiscard]] bool is_empty() const noexcept { return top == bottom; }

  [[nodiscard]] bool try_push(void* block) noexcept {
    void** const slot = top;
    if (slot == limit) return false;
    top = slot + 1;
    *slot = block;
    return true;
  }
};

struct Layout {
  std::size_t size;
  std::size_t alignment;
};

template <class T>
inline constexpr Layout layout_of{sizeof(T), alignof(T)};

/// No object has this layout, so it stands for a cell.
inline constexpr Layout cell_layout{0, 0};

// Sizes go up by 8 bytes to 128, and then by halves of a power of two. Each is a multiple of the alignment of any type
// that maps to it. Cells have a bin of their own, and the bin of larger blocks is never used.
inline constexpr std::size_t largest_binned_size = std::size_t{32} * 1024;
inline constexpr std::size_t cell_bin = 0;
inline constexpr std::size_t large_bin = 33;

constexpr std::size_t bin_of(std::size_t size) noexcept {
  if (size <= 128) return (size + 7) / 8;
  if (size > largest_binned_size) return large_bin;
  const std::size_t doublings = static_cast<std::size_t>(std::bit_width(size - 1)) - 8;
  return 17 + 2 * doublings + (size > (std::size_t{192} << doublings) ? 1 : 0);
}
static_assert(bin_of(largest_binned_size) + 1 == large_bin);

[[gnu::tls_model("initial-exec")]] extern constinit thread_local std::array<Bin, large_bin + 1> bins;

void* allocate_slowly(Layout layout);
void free_slowly(void* block, Layout layout) noexcept;

[[gnu::always_inline]] inline void* allocate(Layout layout) {
  const std::size_t index = bin_of(layout.size);
  if (bins[index].is_empty()) [[unlikely]] {
    return allocate_slowly(layout);
  }
  return *--bins[index].top;
}

[[gnu::always_inline]] inline void deallocate(void* block, Layout layout) noexcept {
  if (!bins[bin_of(layout.size)].try_push(block)) [[unlikely]] {
    free_slowly(block, layout);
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

/// Destroys an object at the end of a scope, and frees its block.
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
