#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>

namespace tarry::detail {

/// A double-ended queue of pointers that, unlike std::deque, does not allocate as it rotates.
template <class T>
class Ring {
 public:
  Ring() { reallocate(least_capacity); }
  Ring(const Ring&) = delete;
  Ring& operator=(const Ring&) = delete;
  ~Ring() { delete[] slots_; }

  [[nodiscard]] bool empty() const noexcept { return head_ == tail_; }
  [[nodiscard]] std::size_t size() const noexcept { return tail_ - head_; }
  [[nodiscard]] T& operator[](std::size_t index) const noexcept { return *slots_[(head_ + index) & mask_]; }

  void push_back(T& item) noexcept {
    slots_[tail_++ & mask_] = &item;
    if (size() > mask_) [[unlikely]] {
      reallocate(2 * size());
    }
  }

  T& pop_front() noexcept { return *slots_[head_++ & mask_]; }
  T& pop_back() noexcept { return *slots_[--tail_ & mask_]; }

  /// Removes each item from index `from` on for which `take(item)` is true, and keeps the others in order.
  template <class Take>
  void take_if(std::size_t from, Take take) {
    std::size_t kept = head_ + from;
    for (std::size_t at = kept; at != tail_; ++at) {
      if (T* item = slots_[at & mask_]; !take(*item)) slots_[kept++ & mask_] = item;
    }
    tail_ = kept;
  }

  void shrink_to_fit() noexcept {
    const std::size_t capacity = std::max(least_capacity, std::bit_ceil(2 * size()));
    if (capacity <= mask_) reallocate(capacity);
  }

 private:
  static constexpr std::size_t least_capacity = 256;

  [[gnu::noinline]] void reallocate(std::size_t capacity) {
    T** const slots = new T*[capacity];
    const std::size_t count = size();
    for (std::size_t index = 0; index < count; ++index) slots[index] = &(*this)[index];
    delete[] slots_;
    slots_ = slots;
    mask_ = capacity - 1;
    head_ = 0;
    tail_ = count;
  }

  T** slots_ = nullptr;
  std::size_t mask_ = 0;
  std::size_t head_ = 0;
  std::size_t tail_ = 0;
};

}  // namespace tarry::detail
