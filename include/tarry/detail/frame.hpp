// What every Task's promise is made of. A tree of awaiting coroutines runs through a trampoline and is destroyed from
// its leaves, so neither uses more stack however deep it grows.
#pragma once

#include <tarry/detail/compiler.hpp>
#include <tarry/detail/context.hpp>

#include <coroutine>
#include <exception>
#include <optional>

namespace tarry::detail {

[[noreturn]] void throw_unusable_task();

template <class T>
concept Awaitable = requires(std::remove_reference_t<T> awaitable) { std::move(awaitable).awaiter(); };

/// Says what is wrong with awaiting an expression, where `T` is a reference for one that has a name.
template <class T>
consteval bool check_awaitable() {
  static_assert(Awaitable<T>,
                "tarry: a Task can await an ask, a Task, sleep_for, when_all or when_any, and nothing else");
  constexpr bool fragile = requires { typename T::Fragile; };
  static_assert(
      !fragile,
      "tarry: g++ 12 destroys a struct or lambda temporary inside co_await twice: bind the ask to a local first");
  return Awaitable<T>;
}

class Frame {
 public:
  static void* operator new(std::size_t size) {
    void* const memory = allocate(layout(size));
    if constexpr (has_coroutine_faults) newest = memory;
    return memory;
  }
  static void operator delete(void* memory, std::size_t size) noexcept { deallocate(memory, layout(size)); }

  static std::suspend_always initial_suspend() noexcept { return {}; }

  [[nodiscard]] auto final_suspend() const noexcept {
    struct Return : std::suspend_always {
      void await_suspend(std::coroutine_handle<> /*ended*/) const noexcept { context.next_coroutine = next; }
      void* next;
    };
    return Return{{}, continuation_.address()};
  }

  void unhandled_exception() noexcept { exception_ = std::current_exception(); }

  template <class T>
  static auto await_transform(T&& awaitable) {
    if constexpr (check_awaitable<T>()) {
      return std::move(awaitable).awaiter();  // NOLINT(bugprone-move-forwarding-reference): awaiting uses it up
    } else {
      return std::suspend_never{};
    }
  }

  [[nodiscard]] std::coroutine_handle<> coroutine() const noexcept { return coroutine_; }

  /// Records that `caller` waits for this frame, which `*owner` points to. Its callees are destroyed newest first.
  void attach(Frame& caller, Frame** owner) noexcept {
    caller_ = &caller;
    owner_ = owner;
    older_sibling_ = std::exchange(caller.callee_, this);
  }

  /// Has `next` run when this frame ends.
  void continue_with(std::coroutine_handle<> next) noexcept { continuation_ = next; }

  /// Destroys this frame, and before it those that it waits for.
  void destroy() noexcept {
    for (Frame* frame = this; callee_ != nullptr;) {
      while (frame->callee_ != nullptr) frame = frame->callee_;
      *frame->owner_ = nullptr;
      std::exchange(frame, frame->caller_)->destroy_alone();
    }
    destroy_alone();
  }

 protected:
  /// Returns null if the compiler has laid the frame out wrongly, in which case it cannot be run or destroyed.
  Frame* adopt(std::coroutine_handle<> coroutine) noexcept {
    coroutine_ = coroutine;
    return !has_coroutine_faults || coroutine.address() == newest ? this : nullptr;
  }

  void rethrow_if_failed() const {
    if (exception_) std::rethrow_exception(exception_);
  }

 private:
  static constexpr Layout layout(std::size_t size) noexcept {
    constexpr std::size_t alignment = __STDCPP_DEFAULT_NEW_ALIGNMENT__;
    return {(size + alignment - 1) / alignment * alignment, alignment};
  }

  void destroy_alone() noexcept {
    if (caller_ != nullptr) caller_->callee_ = older_sibling_;
    coroutine_.destroy();
  }

  static inline constinit thread_local void* newest = nullptr;

  std::coroutine_handle<> coroutine_;
  std::coroutine_handle<> continuation_;
  Frame* caller_ = nullptr;
  Frame* callee_ = nullptr;  // The newest of those that this frame waits for.
  Frame* older_sibling_ = nullptr;
  Frame** owner_ = nullptr;
  std::exception_ptr exception_;
};

template <class T>
class FrameOf : public Frame {
 public:
  template <class Value = T>
    requires std::is_convertible_v<Value, T>
  void return_value(Value&& value) {
    value_.emplace(std::forward<Value>(value));
  }

  T take() {
    rethrow_if_failed();
    return std::move(*value_);
  }

 private:
  std::optional<T> value_;
};

template <>
class FrameOf<void> : public Frame {
 public:
  static void return_void() noexcept {}
  void take() const { rethrow_if_failed(); }
};

}  // namespace tarry::detail
