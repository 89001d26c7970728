#pragma once

#include <tarry/detail/cell.hpp>
#include <tarry/detail/lease.hpp>

namespace tarry::detail {

/// What a thread knows of its place in a runtime. Outside threads keep the initial values.
struct Context {
  Lease<> lease;
  Cell* cell = nullptr;     ///< The actor whose turn it is.
  Generation accepted = 0;  ///< That cell's generation: messages that carry another do not reach a handler.

  // The watcher reads these two, as hints.
  std::atomic<Kind*> kind{nullptr};     ///< Of the message that is being handled.
  std::atomic<std::int64_t> budget{0};  ///< Predicted nanoseconds of handlers until the worker next reads the clock.
};

[[gnu::tls_model("initial-exec")]] extern constinit thread_local Context context;

}  // namespace tarry::detail
