// What tests wait on and observe with.
#pragma once

#include <tarry/log.hpp>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace tarry::test {

/// Values that any thread appends, and that a test can wait for.
template <class T>
class Record {
 public:
  void add(T value) {
    const std::lock_guard lock{mutex_};
    values_.push_back(std::move(value));
    grown_.notify_all();
  }

  [[nodiscard]] std::vector<T> values() const {
    const std::lock_guard lock{mutex_};
    return values_;
  }

  /// Returns false if there are still fewer than `count` when only a fault can explain it.
  bool wait_for(std::size_t count) const {
    std::unique_lock lock{mutex_};
    return grown_.wait_for(lock, std::chrono::seconds{30}, [&] { return values_.size() >= count; });
  }

 private:
  mutable std::mutex mutex_;
  mutable std::condition_variable grown_;
  std::vector<T> values_;
};

class Event {
 public:
  void set() { times_.add(0); }
  bool wait() const { return times_.wait_for(1); }
  [[nodiscard]] bool is_set() const { return !times_.values().empty(); }

 private:
  Record<int> times_;
};

class Log : public Record<std::string> {
 public:
  LogSink sink() {
    return [this](LogLevel level, std::string_view line) {
      if (level != LogLevel::info) troubles_.add(std::string{line});
      add(std::string{line});
    };
  }

  /// The warnings and errors. Any test on a slow machine may also see a takeover, which is information.
  [[nodiscard]] std::vector<std::string> troubles() const { return troubles_.values(); }

  /// How many lines hold all of `words`.
  [[nodiscard]] std::ptrdiff_t count(std::initializer_list<std::string_view> words) const {
    return std::ranges::count_if(values(), [&](const std::string& line) {
      return std::ranges::all_of(words, [&](std::string_view word) { return line.find(word) != std::string::npos; });
    });
  }

 private:
  Record<std::string> troubles_;
};

/// For states that nothing announces.
template <class Condition>
bool eventually(Condition condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{30};
  while (!condition()) {
    if (std::chrono::steady_clock::now() >= deadline) return false;
    std::this_thread::yield();
  }
  return true;
}

/// Its use count tells how many copies are alive: too high after a leak, too low after a second destruction.
using Token = std::shared_ptr<int>;

inline Token make_token() { return std::make_shared<int>(); }

/// Work that the runtime can measure.
inline void compute_for(std::chrono::microseconds time) {
  const auto end = std::chrono::steady_clock::now() + time;
  while (std::chrono::steady_clock::now() < end) {
  }
}

}  // namespace tarry::test
