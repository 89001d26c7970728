#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <list>
#include <mutex>
#include <thread>

namespace tarry::scheduler {

class Worker;

/// A dispatcher's threads. One that has no worker is a spare, and ends if none comes. Every call but the destructor is
/// made under the dispatcher's lock.
class Crew {
 public:
  /// Runs a worker for as long as the thread keeps it. It is called, and returns, with the lock held.
  using Shift = std::function<void(Worker&, std::unique_lock<std::mutex>&)>;

  Crew(std::mutex& mutex, Shift shift) : mutex_{mutex}, shift_{std::move(shift)} {}

  /// Waits for every shift to end.
  ~Crew();

  /// Makes sure that there is a spare for the next assign(). Throws if a thread cannot be started.
  void reserve();

  void assign(Worker& worker);

  [[nodiscard]] unsigned size() const noexcept { return static_cast<unsigned>(threads_.size()); }

 private:
  void serve(std::list<std::thread>::iterator self);

  std::mutex& mutex_;
  Shift shift_;
  std::condition_variable work_;
  std::condition_variable all_gone_;
  std::deque<Worker*> assigned_;
  std::list<std::thread> threads_;
  std::thread last_gone_;  ///< Each thread that ends joins the one before.
  std::size_t spares_ = 0;
  bool closing_ = false;
};

}  // namespace tarry::scheduler
