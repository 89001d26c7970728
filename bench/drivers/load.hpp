// The ask workload: a thread outside the runtime sends one actor a number, and waits for the next number as its answer.
#pragma once

#include <sys/prctl.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <ctime>
#include <numeric>
#include <random>
#include <stdexcept>
#include <string_view>
#include <thread>
#include <vector>

namespace driver {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

enum class Arrivals { even, poisson, bursty };
inline constexpr std::array<std::string_view, 3> arrival_names{"even", "poisson", "bursty"};

struct Load {
  Arrivals arrivals;
  double rate;  ///< Requests a second. At 0, each is due when the one before has been answered.
  int requests;
};

/// Times are in microseconds.
struct Latency {
  double p50;
  double p99;
  double mean;
  double rate;  ///< As achieved.
  double cpu;   ///< In cores: the whole process, less the sender's polling of the clock.
};

/// `times` must not be empty.
inline Latency summarise(std::vector<Seconds> times, Seconds elapsed, Seconds cpu) {
  std::ranges::sort(times);
  const auto count = static_cast<double>(times.size());
  return {.p50 = times[times.size() / 2].count() * 1e6,
          .p99 = times[times.size() * 99 / 100].count() * 1e6,
          .mean = std::accumulate(times.begin(), times.end(), Seconds{}).count() * 1e6 / count,
          .rate = count / elapsed.count(),
          .cpu = cpu / elapsed};
}

inline Seconds cpu_time() { return Seconds{static_cast<double>(std::clock()) / CLOCKS_PER_SEC}; }

/// When each request is due, from the start. A burst is 10 requests that are due together.
inline std::vector<Seconds> schedule(const Load& load) {
  constexpr int burst = 10;
  std::mt19937 random{1};
  std::vector<Seconds> due;
  double gaps = 0;
  for (int request = 0; request < load.requests; ++request) {
    switch (load.arrivals) {
      case Arrivals::even: gaps += 1; break;
      case Arrivals::poisson: gaps += std::exponential_distribution{}(random); break;
      case Arrivals::bursty: gaps += request % burst == 0 ? burst : 0; break;
    }
    due.emplace_back(gaps);
  }
  // Scaled, so that even a short run has the rate exactly.
  for (Seconds& time : due) time *= load.rate > 0 ? load.requests / gaps / load.rate : 0;
  return due;
}

/// Returns at `time`, and says for how long it polled the clock: a sleep alone would end late.
inline Seconds wait_until(Clock::time_point time) {
  std::this_thread::sleep_until(time - std::chrono::microseconds{200});
  const Clock::time_point awake = Clock::now();
  while (Clock::now() < time) {
  }
  return std::max(time, awake) - awake;
}

/// Times `ask(number)` from when each request was due, so that a slow answer counts against those that it holds up.
template <class Ask>
Latency apply(const Load& load, Ask&& ask) {
  prctl(PR_SET_TIMERSLACK, 1);
  std::vector<Seconds> times = schedule(load);
  Seconds polled{};
  int number = 0;
  const Seconds cpu = cpu_time();
  const Clock::time_point start = Clock::now();
  Clock::time_point answered = start;
  for (Seconds& time : times) {
    const Clock::time_point due = load.rate > 0 ? start + std::chrono::round<Clock::duration>(time) : answered;
    if (due > answered) polled += wait_until(due);
    if (ask(number) != number + 1) throw std::runtime_error{"a request got the wrong answer"};
    ++number;
    answered = Clock::now();
    time = answered - due;
  }
  const Seconds used = cpu_time() - cpu - polled;
  return summarise(std::move(times), answered - start, used);
}

/// The load that comes before `load`, untimed. Waiting for hundreds of slow requests would take minutes, and any rate
/// of 2,000 a second or less lets every thread fall asleep.
inline Load warm_up(const Load& load) {
  if (load.rate == 0) return {load.arrivals, 0, 2'000};
  const double rate = std::max(load.rate, 2'000.0);
  return {load.arrivals, rate, std::clamp(static_cast<int>(rate / 50), 140, 2'000)};
}

template <class Ask>
Latency measure(const Load& load, Ask&& ask) {
  apply(warm_up(load), ask);
  return apply(load, ask);
}

/// Carries a number to a thread that polls for it: the quickest way out of a runtime, at the price of a core.
class alignas(64) PolledSlot {
 public:
  void put(int number) { number_.store(number, std::memory_order_release); }

  /// Returns the number, or -1 if there is none yet.
  int try_take() { return number_.load(std::memory_order_relaxed) < 0 ? -1 : number_.exchange(-1); }

  int take() {
    int number = -1;
    while (number < 0) number = try_take();
    return number;
  }

 private:
  std::atomic<int> number_{-1};
};

}  // namespace driver
