#pragma once

#include <atomic>
#include <cstddef>

namespace tarry::detail {

inline constexpr std::size_t cache_line = 64;

/// What the lock-free protocols are built from. The model checks pass their own.
struct StdAtomics {
  template <class T>
  using Atomic = std::atomic<T>;

  /// Data that a protocol protects.
  template <class T>
  using Plain = T;

  /// Lets another thread run.
  static void yield() noexcept;

  /// The cheap half of an asymmetric fence. The other half is platform::heavy_fence().
  static void light_fence() noexcept { std::atomic_signal_fence(std::memory_order_seq_cst); }
};

}  // namespace tarry::detail
