// What the machine's cores are doing.
#pragma once

#include "platform/clock.hpp"

#include <pthread.h>

namespace tarry::platform {

/// Whether the machine has more runnable threads than cores at this moment. False if it does not say.
bool is_crowded() noexcept;

Duration process_cpu_time() noexcept;

/// The core that the calling thread is on.
int current_core() noexcept;

/// Moves the calling thread, or one that it has just started, off the caller's core if it has another. The affinity
/// stays as it was.
void leave_core(pthread_t thread = pthread_self()) noexcept;

}  // namespace tarry::platform
