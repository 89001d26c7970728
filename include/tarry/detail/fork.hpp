#pragma once

#include <tarry/task.hpp>

#include <variant>
#include <vector>

namespace tarry::detail {

/// Runs branches side by side until enough have ended or one has thrown. Its end cancels the others.
class Fork {
 public:
  explicit Fork(std::size_t needed) noexcept : needed_{needed} {}
  Fork(const Fork&) = delete;
  Fork& operator=(const Fork&) = delete;

  /// `store` is called with the outcome.
  template <class T, class Store>
  void add(T&& awaitable, Store store) {
    // NOLINTNEXTLINE(bugprone-move-forwarding-reference)
    branches_.push_back(run_branch(std::move(awaitable), store, branches_.size()));
  }

  class Awaiter {
   public:
    explicit Awaiter(Fork& fork) noexcept : fork_{fork} {}

    [[nodiscard]] bool await_ready() const noexcept { return fork_.needed_ == 0; }

    template <class Promise>
    void await_suspend(std::coroutine_handle<Promise> parent) {
      for (Task<>& branch : fork_.branches_) branch.attach(parent.promise());
      fork_.parent_ = parent;
      fork_.outer_ = std::exchange(context.fork, &fork_);
    }

    void await_resume() const {
      while (!fork_.branches_.empty()) fork_.branches_.pop_back();
      if (fork_.exception_) std::rethrow_exception(fork_.exception_);
    }

   private:
    Fork& fork_;
  };

  Awaiter awaiter() noexcept { return Awaiter{*this}; }

  /// For the trampoline, while this is the context's fork.
  std::coroutine_handle<> next_branch() {
    if (++started_ == branches_.size()) context.fork = outer_;
    return branches_[started_ - 1].frame().coroutine();
  }

 private:
  template <class T, class Store>
  Task<> run_branch(T awaitable, Store store, std::size_t index) {
    try {
      if constexpr (std::is_void_v<typename T::Outcome>) {
        co_await awaitable;
        store(std::monostate{});
      } else {
        auto outcome = co_await awaitable;
        store(std::move(outcome));
      }
      --needed_;
    } catch (...) {
      exception_ = std::current_exception();
      needed_ = 0;
    }
    if (needed_ != 0) co_return;
    if (context.fork == this) context.fork = outer_;
    branches_[index].frame().continue_with(parent_);
  }

  std::size_t needed_;
  std::size_t started_ = 0;
  std::vector<Task<>> branches_;
  std::coroutine_handle<> parent_;
  Fork* outer_ = nullptr;
  std::exception_ptr exception_;
};

}  // namespace tarry::detail
