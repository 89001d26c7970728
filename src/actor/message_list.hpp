#pragma once

#include <tarry/detail/message.hpp>

namespace tarry::detail {

/// Messages that an actor has set aside, oldest first.
class MessageList {
 public:
  [[nodiscard]] bool empty() const noexcept { return first_ == nullptr; }
  [[nodiscard]] const Message& front() const noexcept { return *first_; }

  void push_back(Message* message) noexcept {
    message->next = nullptr;
    (empty() ? first_ : last_->next) = message;
    last_ = message;
  }

  Message* pop_front() noexcept { return std::exchange(first_, first_->next); }

  /// Moves all of `older` to the front.
  void prepend(MessageList& older) noexcept {
    if (older.empty()) return;
    if (empty()) last_ = older.last_;
    older.last_->next = std::exchange(first_, std::exchange(older.first_, nullptr));
  }

 private:
  Message* first_ = nullptr;
  Message* last_ = nullptr;
};

}  // namespace tarry::detail
