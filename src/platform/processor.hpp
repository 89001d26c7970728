// Hints to the processor.
#pragma once

namespace tarry::platform {

/// One step of a spin.
inline void relax() noexcept {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("isb" ::: "memory");  // `yield` takes no time on most cores.
#endif
}

/// Fetches a line ready for writing. A load followed by a store would cross between cores twice.
inline void prefetch_for_write(const void* address) noexcept {
#if defined(__x86_64__)
  asm volatile("prefetchw %0" ::"m"(*static_cast<const char*>(address)));  // The builtin needs -mprfchw for this.
#else
  __builtin_prefetch(address, 1);
#endif
}

}  // namespace tarry::platform
