#pragma once

#include <cstdint>

namespace tarry::detail {

/// Blocks go out in order of address, so a sender's loop leaves its messages evenly spaced. This fetches the one that
/// would lie a few such steps beyond `to`, which a linked list would otherwise find one cache miss at a time.
inline void prefetch_beyond(const void* from, const void* to) noexcept {
  constexpr std::uintptr_t steps = 7;
  const auto address = reinterpret_cast<std::uintptr_t>(to);
  __builtin_prefetch(
      reinterpret_cast<const void*>(address + (address - reinterpret_cast<std::uintptr_t>(from)) * steps));
}

}  // namespace tarry::detail
