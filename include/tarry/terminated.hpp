#pragma once

#include <tarry/any_ref.hpp>

#include <string>

namespace tarry {

enum class StopReason {
  stopped,  ///< By itself, by `stop()`, with its parent or with its system.
  failed,   ///< By an exception.
  unknown,  ///< It had gone before it was watched.
};

/// What a watcher gets, once, when the watched actor has ended. By then its name is free.
struct Terminated {
  AnyRef actor;  ///< Compares equal to the reference that was watched.
  StopReason reason = StopReason::stopped;
  std::string error{};  ///< The exception's text, if it failed.
};

}  // namespace tarry
