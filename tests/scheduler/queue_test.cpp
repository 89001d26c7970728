#include <tarry/detail/queue.hpp>

#include <gtest/gtest.h>

#include <array>
#include <deque>
#include <numeric>
#include <random>

namespace tarry::detail {
namespace {

class QueueAndDeque : public testing::Test {
 protected:
  QueueAndDeque() { std::iota(items_.begin(), items_.end(), 0); }

  void push() {
    int& item = items_.at(random_() % items_.size());
    const bool wanted = random_() % 8 != 0;
    if (!queue_.is_at_end()) {
      queue_.push_back_if(wanted, item);
    } else if (wanted) {
      queue_.push_back(item);
    }
    if (wanted) deque_.push_back(item);
  }

  void pop() {
    if (random_() % 4 == 0) {
      EXPECT_EQ(queue_.pop_back(), deque_.back());
      deque_.pop_back();
    } else {
      EXPECT_EQ(queue_.pop_front(), deque_.front());
      deque_.pop_front();
    }
  }

  void take_some() {
    const auto picked = [](int item) { return item % 3 == 0; };
    const std::size_t from = random_() % (deque_.size() + 1);
    queue_.take_if(from, picked);
    deque_.erase(std::remove_if(deque_.begin() + static_cast<long>(from), deque_.end(), picked), deque_.end());
  }

  void compare() {
    ASSERT_EQ(queue_.size(), deque_.size());
    ASSERT_EQ(queue_.empty(), deque_.empty());
    for (std::size_t index = 0; index < deque_.size(); ++index) ASSERT_EQ(queue_[index], deque_[index]);
  }

  std::array<int, 1000> items_{};
  std::minstd_rand random_{1};
  Queue<int> queue_;
  std::deque<int> deque_;
};

TEST_F(QueueAndDeque, AgreeThroughGrowthRotationAndShrinking) {
  for (int round = 0; round < 100; ++round) {
    const std::size_t target = random_() % (std::size_t{1} << round % 13);
    while (deque_.size() != target) {
      const bool grow = (deque_.size() < target) == (random_() % 4 != 0);
      grow || deque_.empty() ? push() : pop();
    }
    if (round % 2 == 0) take_some();
    if (round % 3 == 0) queue_.shrink_to_fit();
    compare();
  }
}

}  // namespace
}  // namespace tarry::detail
