#pragma once

#include "platform/thread.hpp"

#include <tarry/detail/context.hpp>

namespace tarry::scheduler {

/// A thread on a shift, as other threads see it. It lives on that thread's stack, and is reached under the
/// dispatcher's lock.
struct Runner {
  detail::Context& context = detail::context;
  platform::ThreadProbe probe{};

  // The watcher's notes.
  std::uint64_t ticks = 0;  ///< With the budget, where the thread was when it was last seen to move.
  std::int64_t budget = 0;
  platform::Time moved_at{};
  platform::Duration cpu_then{};
  detail::Cell* cell = nullptr;  ///< Once it has lost its worker: the actor that it still runs.
  bool computing = false;
  bool reported = false;
};

}  // namespace tarry::scheduler
