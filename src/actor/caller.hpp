// What an outside thread has learned about the replies of each system that it asks.
#pragma once

#include "scheduler/wait.hpp"

#include <tarry/detail/message.hpp>

namespace tarry::detail {

struct Caller {
  explicit Caller(std::shared_ptr<scheduler::Idling> idling) : wait{std::move(idling), scheduler::WaitKind::reply} {}

  scheduler::Wait wait;
  policy::IdleModel model;
};

/// The calling thread's record for the system of this actor. Null for nobody, for a system that the thread first meets
/// after its end, and once the thread's destructors have run.
Caller* find_caller(Generation actor) noexcept;

}  // namespace tarry::detail
