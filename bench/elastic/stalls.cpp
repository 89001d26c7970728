// What a handler that sleeps or computes at length costs the other actors.
#include <algorithm>
#include <thread>

#include "elastic/jobs.hpp"
#include "elastic/parts.hpp"
#include "programs/support.hpp"

namespace bench::elastic {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::milliseconds stall_length = 10ms;

using Stall = void (*)();

void sleep() { std::this_thread::sleep_for(stall_length); }
void compute() { compute_for(stall_length); }

struct Probe {
  Clock::time_point sent;
};

struct TakeDelay {
  using Reply = double;
};

class Neighbour {
 public:
  void on(Probe probe) { delay_ = milliseconds_since(probe.sent); }
  [[nodiscard]] double on(TakeDelay) const { return delay_; }

 private:
  double delay_ = 0;
};

struct Request {
  using Reply = void;
  Stall stall = nullptr;
};

struct Culprit {
  void on(Request request) const {
    if (request.stall != nullptr) {
      neighbour.tell(Probe{Clock::now()});
      request.stall();
    }
  }

  tarry::Ref<Neighbour> neighbour;
};

// Most requests are quick, so that nothing foretells the one that stalls.
Row time_neighbour(std::string name, Stall stall, int stalls) {
  tarry::System system;
  const auto neighbour = system.spawn<Neighbour>();
  const auto culprit = system.spawn<Culprit>({.beside = neighbour}, neighbour);
  std::vector<double> delays = make_each(stalls, [&](int) {
    for (int quick = 0; quick < 20; ++quick) {
      culprit.ask<Request>().get().value();
    }
    culprit.ask<Request>(stall).get().value();
    return neighbour.ask<TakeDelay>().get().value();
  });
  std::ranges::sort(delays);
  return {{"handler", std::move(name)},
          {"median_ms", median(delays)},
          {"p99_ms", delays[delays.size() * 99 / 100]},
          {"worst_ms", delays.back()}};
}

struct Nap {
  std::latch* done;
};

struct Sleeper {
  void on(Nap nap) const {
    sleep();
    nap.done->count_down();
  }
};

double time_sleepers() {
  constexpr int actors = 100;
  std::latch done{actors};
  tarry::System system;
  const auto all = make_each(actors, [&](int) { return system.spawn<Sleeper>(); });
  const auto start = Clock::now();
  tell_all(all, Nap{&done});
  done.wait();
  return milliseconds_since(start);
}

}  // namespace

Findings stranded(const Options& options) {
  const int stalls = 40 * options.runs;
  return {{"stranded",
           "How long an actor waits behind a handler that takes 10 ms without warning. Target: 5 ms at p99.",
           {time_neighbour("sleeps", sleep, stalls), time_neighbour("computes", compute, stalls)}}};
}

Findings sleepers(const Options& options) {
  const std::vector<double> times = make_each(options.runs, [](int) { return time_sleepers(); });
  return {{"sleepers",
           "100 actors that each sleep for 10 ms. In the first run the handler is not known to block. Target: 100 ms.",
           {{{"first_ms", times.front()}, {"median_ms", median(times)}, {"worst_ms", std::ranges::max(times)}}}}};
}

}  // namespace bench::elastic
