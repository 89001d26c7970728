#include <random>
#include <thread>

#include "harness/statistics.hpp"
#include "model/costs.hpp"
#include "programs/support.hpp"

namespace bench::model {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr int changes = 1'000'000;
constexpr auto nap = 1ms;

struct Expired {};

struct Ready {
  using Reply = void;
};

enum class Change { set_and_cancel, replace };

class Keeper {
 public:
  Keeper(tarry::Self<Keeper> self, int pending, Change change, Finish finish)
      : self_{self},
        timers_{make_each(pending, [&](int) { return set(); })},
        change_{change},
        finish_{std::move(finish)} {}

  void on(Start) {
    for (int done = 0; done < changes; ++done) {
      if (change_ == Change::set_and_cancel) {
        set().cancel();
      } else {
        tarry::Timer& timer = timers_[random_() % timers_.size()];
        timer.cancel();
        timer = set();
      }
    }
    finish_(changes);
  }

  static void on(Ready) {}
  static void on(Expired) {}

 private:
  tarry::Timer set() { return self_.after(1h + std::chrono::milliseconds{random_() % 3'600'000}, Expired{}); }

  tarry::Self<Keeper> self_;
  std::minstd_rand random_{1};
  std::vector<tarry::Timer> timers_;
  Change change_;
  Finish finish_;
};

double change_timers(int pending, Change change) {
  driver::Stopwatch stopwatch;
  tarry::System system;
  const auto keeper = system.spawn<Keeper>(pending, change, Finish{[&](double count) { stopwatch.stop(count); }});
  keeper.ask<Ready>().get().value();
  stopwatch.start();
  keeper.tell(Start{});
  const driver::Sample sample = stopwatch.wait();
  check("timers left pending", static_cast<std::int64_t>(system.shutdown(1min).cancelled_timers), pending);
  return cost_of_each("changes", sample, changes);
}

double lateness(Clock::time_point start) {
  const std::chrono::duration<double, std::nano> late = Clock::now() - start - nap;
  check("early wake-ups", late < late.zero() ? 1 : 0, 0);
  return late.count();
}

class Sleeper {
 public:
  Sleeper(tarry::Self<Sleeper> self, int count, std::vector<double>* delays)
      : self_{self}, left_{count}, delays_{delays} {
    set();
  }

  void on(Expired) {
    delays_->push_back(lateness(start_));
    --left_ > 0 ? set() : self_.stop();
  }

 private:
  void set() {
    start_ = Clock::now();
    self_.after(nap, Expired{});
  }

  tarry::Self<Sleeper> self_;
  int left_;
  std::vector<double>* delays_;
  Clock::time_point start_;
};

}  // namespace

double set_and_cancel(int pending) { return change_timers(pending, Change::set_and_cancel); }
double replace_timer(int pending) { return change_timers(pending, Change::replace); }

double timer_lateness(int count) {
  std::vector<double> delays;
  tarry::System system;
  system.spawn<Sleeper>(count, &delays).join();
  check("timers", std::ssize(delays), count);
  return median(delays);
}

double nanosleep_lateness(int count) {
  return median(make_each(count, [](int) {
    const Clock::time_point start = Clock::now();
    std::this_thread::sleep_for(nap);
    return lateness(start);
  }));
}

}  // namespace bench::model
