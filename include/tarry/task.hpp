#pragma once

#include <tarry/detail/duration.hpp>
#include <tarry/detail/frame.hpp>
#include <tarry/detail/wait.hpp>

namespace tarry {

/// What a coroutine returns: a handler, or a function that one awaits. It starts when it is awaited, and always runs in
/// its actor's turns. While a handler is suspended its actor takes no other message, unless the actor's class has
/// `static constexpr bool reentrant = true;`.
template <class T = void>
class [[nodiscard]] Task {
 public:
  using Outcome = T;

  struct promise_type : detail::FrameOf<T> {  // NOLINT(readability-identifier-naming): the language's name
    Task get_return_object() noexcept {
      return Task{this->adopt(std::coroutine_handle<promise_type>::from_promise(*this))};
    }
  };

  Task(Task&& other) noexcept : frame_{std::exchange(other.frame_, nullptr)} {}
  Task& operator=(Task other) noexcept {
    std::swap(frame_, other.frame_);
    return *this;
  }
  ~Task() {
    if (frame_ != nullptr) frame_->destroy();
  }

  class Awaiter;
  Awaiter awaiter() && noexcept { return Awaiter{std::move(*this)}; }

  /// For the runtime.
  [[nodiscard]] detail::FrameOf<T>& frame() const {
    if (frame_ == nullptr) detail::throw_unusable_task();
    return static_cast<detail::FrameOf<T>&>(*frame_);
  }

  /// For the runtime. The task must not move afterwards.
  void attach(detail::Frame& caller) { frame().attach(caller, &frame_); }

 private:
  explicit Task(detail::Frame* frame) noexcept : frame_{frame} {}

  detail::Frame* frame_;
};

template <class T>
class Task<T>::Awaiter : public std::suspend_always {
 public:
  explicit Awaiter(Task&& task) noexcept : task_{std::move(task)} {}

  template <class Promise>
  void await_suspend(std::coroutine_handle<Promise> caller) {
    task_.attach(caller.promise());
    task_.frame_->continue_with(caller);
    detail::context.next_coroutine = task_.frame_->coroutine().address();
  }

  T await_resume() {
    const Task ended = std::move(task_);
    return ended.frame().take();
  }

 private:
  Task task_;
};

/// What `sleep_for` returns.
class [[nodiscard]] Sleep {
 public:
  using Outcome = void;

  explicit Sleep(std::chrono::nanoseconds delay) noexcept : delay_{delay} {}

  class Awaiter : public std::suspend_always {
   public:
    explicit Awaiter(std::chrono::nanoseconds delay) noexcept : delay_{delay} {}
    void await_suspend(std::coroutine_handle<> coroutine) { wait_.begin(coroutine, delay_); }
    void await_resume() noexcept { wait_.end(); }

   private:
    std::chrono::nanoseconds delay_;
    detail::Wait wait_;
  };

  [[nodiscard]] Awaiter awaiter() const noexcept { return Awaiter{delay_}; }

 private:
  std::chrono::nanoseconds delay_;
};

/// Suspends a handler, when it is awaited, without holding a thread.
template <class Rep, class Period>
Sleep sleep_for(std::chrono::duration<Rep, Period> delay) noexcept {
  return Sleep{detail::to_delay(delay)};
}

}  // namespace tarry
