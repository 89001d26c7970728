#include "peers/plain_queue.hpp"

#include <condition_variable>
#include <mutex>
#include <queue>
#include <thread>

namespace bench {
namespace {

class Queue {
 public:
  void push(int number) {
    {
      const std::lock_guard lock{mutex_};
      numbers_.push(number);
    }
    filled_.notify_one();
  }

  int pop() {
    std::unique_lock lock{mutex_};
    filled_.wait(lock, [&] { return !numbers_.empty(); });
    const int number = numbers_.front();
    numbers_.pop();
    return number;
  }

 private:
  std::mutex mutex_;
  std::condition_variable filled_;
  std::queue<int> numbers_;
};

}  // namespace

driver::Latency serve_by_plain_queue(const driver::Load& load) {
  constexpr int end = -1;
  Queue requests;
  Queue answers;
  const std::jthread server{[&](const std::stop_token& stop) {
    const std::stop_callback on_stop{stop, [&] { requests.push(end); }};
    for (int number = requests.pop(); number != end; number = requests.pop()) {
      answers.push(number + 1);
    }
  }};
  return driver::measure(load, [&](int number) {
    requests.push(number);
    return answers.pop();
  });
}

}  // namespace bench
