#pragma once

#include <tarry/detail/cell.hpp>
#include <tarry/detail/lease.hpp>

namespace tarry::detail {

class Fork;
struct Job;
struct Serving;

/// What a thread knows of its place in a runtime. Outside threads keep the initial values.
struct Context {
  Lease<> lease;
  Cell* cell = nullptr;     ///< The actor whose turn it is.
  Generation accepted = 0;  ///< That cell's generation: messages that carry another do not reach a handler.

  // The watcher reads these two, as hints.
  std::atomic<Kind*> kind{nullptr};     ///< Of the message that is being handled.
  std::atomic<std::int64_t> budget{0};  ///< Predicted nanoseconds of handlers until the worker next reads the clock.

  Serving* serving = nullptr;
  Job* job = nullptr;              ///< The coroutine handler that is running.
  void* next_coroutine = nullptr;  ///< What the trampoline resumes next.
  Fork* fork = nullptr;            ///< Failing that, the innermost one that has branches yet to start.
};

[[gnu::tls_model("initial-exec")]] extern constinit thread_local Context context;

/// Gives a field of the context another value for the length of a scope.
template <class T>
class Replaced {
 public:
  Replaced(T& field, std::type_identity_t<T> value) noexcept : field_{field}, old_{std::exchange(field, value)} {}
  Replaced(const Replaced&) = delete;
  Replaced& operator=(const Replaced&) = delete;
  ~Replaced() { field_ = old_; }

 private:
  T& field_;
  T old_;
};

}  // namespace tarry::detail
