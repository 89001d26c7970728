#pragma once

#include "scheduler/dispatcher.hpp"

#include <gtest/gtest.h>

namespace tarry::test {

/// An errand that gives every ready actor to the next worker.
inline void evict(scheduler::Worker& worker) {
  scheduler::Dispatcher& dispatcher = worker.dispatcher();
  scheduler::Worker& next = dispatcher.worker((worker.index() + 1) % dispatcher.size());
  ASSERT_TRUE(dispatcher.staff(next, "a test"));
  while (!worker.ready.empty()) {
    detail::Cell& cell = worker.ready.pop_front();
    if (cell.mailbox.hand_over(&next)) scheduler::Worker::notify(cell);
  }
}

}  // namespace tarry::test
