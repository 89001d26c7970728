#pragma once

#include <algorithm>
#include <cstddef>

namespace tarry::detail {

/// A double-ended queue of pointers that, unlike std::deque, does not allocate as it rotates. It slides along one array
/// and moves back to the start at the end, which takes half the instructions of a ring.
template <class T>
class Queue {
 public:
  Queue() { reallocate(); }
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;
  ~Queue() { delete[] start_; }

  [[nodiscard]] bool empty() const noexcept { return head_ == tail_; }
  [[nodiscard]] std::size_t size() const noexcept { return static_cast<std::size_t>(tail_ - head_); }
  [[nodiscard]] T& operator[](std::size_t index) const noexcept { return *head_[index]; }

  /// Whether a push would have to make room.
  [[nodiscard]] bool is_at_end() const noexcept { return tail_ == last_; }

  /// Pushes without a branch, which would be a poor guess. The queue must not be at its end.
  void push_back_if(bool wanted, T& item) noexcept {
    T** const tail = tail_;
    *tail = &item;
    tail_ = tail + (wanted ? 1 : 0);
  }

  void push_back(T& item) noexcept {
    make_room();
    *tail_++ = &item;
  }

  void make_room() noexcept {
    if (is_at_end()) [[unlikely]] {
      slide();
    }
  }

  T& pop_front() noexcept { return **head_++; }
  T& pop_back() noexcept { return **--tail_; }

  /// Removes each item from index `from` on for which `take(item)` is true, and keeps the others in order.
  template <class Take>
  void take_if(std::size_t from, Take take) {
    T** kept = head_ + from;
    for (T** at = kept; at != tail_; ++at) {
      if (!take(**at)) *kept++ = *at;
    }
    tail_ = kept;
  }

  void shrink_to_fit() noexcept {
    if (capacity() > 2 * fitting_capacity()) reallocate();
  }

 private:
  [[nodiscard]] std::size_t capacity() const noexcept { return static_cast<std::size_t>(last_ - start_); }
  [[nodiscard]] std::size_t fitting_capacity() const noexcept { return std::max<std::size_t>(1024, 4 * size()); }

  [[gnu::noinline]] void slide() noexcept {
    if (2 * size() > capacity()) return reallocate();
    tail_ = std::copy(head_, tail_, start_);
    head_ = start_;
  }

  void reallocate() {
    const std::size_t capacity = fitting_capacity();
    T** const start = new T*[capacity];
    tail_ = std::copy(head_, tail_, start);
    delete[] start_;
    head_ = start_ = start;
    last_ = start + capacity;
  }

  T** head_ = nullptr;
  T** tail_ = nullptr;
  T** last_ = nullptr;
  T** start_ = nullptr;
};

}  // namespace tarry::detail
