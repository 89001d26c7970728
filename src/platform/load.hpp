// What the machine's cores are doing.
#pragma once

#include "platform/clock.hpp"

namespace tarry::platform {

/// Whether the machine has more runnable threads than cores at this moment. False if it does not say.
bool is_crowded() noexcept;

Duration process_cpu_time() noexcept;

/// The core that the calling thread is on.
int current_core() noexcept;

/// Moves the calling thread to another of its cores, if it has one, and leaves its affinity as it was.
void leave_core() noexcept;

}  // namespace tarry::platform
