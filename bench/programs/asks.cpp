#include "programs/asks.hpp"

#include <future>
#include <utility>

#include "programs/support.hpp"

namespace bench {
namespace {

using driver::Clock;

struct Next {
  using Reply = int;
  int number;
};

struct Server {
  static int on(Next next) { return next.number + 1; }
};

auto start_server(tarry::System& system) {
  return [server = system.spawn<Server>()](int number) { return server.ask<Next>(number).get().value(); };
}

class Pinger;

struct Ball {
  tarry::Ref<Pinger> pinger;
};

struct Ponger {
  static void on(Ball ball);
};

struct Rally {
  using Times = std::vector<driver::Seconds>;
  int round_trips;
  std::promise<Times> times;
};

class Pinger {
 public:
  Pinger(tarry::Self<Pinger> self, tarry::Ref<Ponger> ponger) : self_{self.ref()}, ponger_{ponger} {}

  void on(Rally rally) {
    rally_ = std::move(rally);
    times_ = Rally::Times(static_cast<std::size_t>(rally_.round_trips));
    last_ = Clock::now();
    ponger_.tell(Ball{self_});
  }

  void on(Ball ball) {
    const auto left = static_cast<std::size_t>(--rally_.round_trips);
    if (left > 0) {
      ponger_.tell(ball);
    }
    const Clock::time_point now = Clock::now();
    times_[left] = now - std::exchange(last_, now);
    if (left == 0) {
      rally_.times.set_value(std::move(times_));
    }
  }

 private:
  tarry::Ref<Pinger> self_;
  tarry::Ref<Ponger> ponger_;
  Rally rally_{};
  Rally::Times times_;
  Clock::time_point last_;
};

void Ponger::on(Ball ball) { ball.pinger.tell(ball); }

driver::Latency play(tarry::Ref<Pinger> pinger, int round_trips) {
  Rally rally{round_trips, {}};
  std::future<Rally::Times> result = rally.times.get_future();
  const driver::Seconds cpu = driver::cpu_time();
  const Clock::time_point start = Clock::now();
  pinger.tell(std::move(rally));
  result.wait();
  const driver::Seconds elapsed = Clock::now() - start;
  const driver::Seconds used = driver::cpu_time() - cpu;
  return driver::summarise(result.get(), elapsed, used);
}

template <class Run>
RoundTrips with_report(const tarry::System& system, int count, Run run) {
  const tarry::IdlingReport before = system.idling();
  RoundTrips trips{run(), system.idling(), count};
  for (const auto wait : {&tarry::IdlingReport::mailbox, &tarry::IdlingReport::worker, &tarry::IdlingReport::reply}) {
    tarry::WaitReport& report = trips.idling.*wait;
    report.spun -= (before.*wait).spun;
    report.spins -= (before.*wait).spins;
    report.switches_saved -= (before.*wait).switches_saved;
    report.switches -= (before.*wait).switches;
  }
  return trips;
}

// Applies `step` again and again until `followed()`, or for 5,000 requests.
template <class Ask, class Followed>
Lag follow(const driver::Load& step, Ask& ask, Followed followed) {
  const Clock::time_point start = Clock::now();
  Lag lag{};
  while (!lag.followed && lag.requests < 5'000) {
    driver::apply(step, ask);
    lag = {Clock::now() - start, lag.requests + step.requests, followed()};
  }
  return lag;
}

}  // namespace

RoundTrips run_asks(const driver::Load& load, const tarry::Settings& settings) {
  tarry::System system{settings};
  const auto ask = start_server(system);
  driver::apply(driver::warm_up(load), ask);
  return with_report(system, load.requests, [&] { return driver::apply(load, ask); });
}

RoundTrips run_held_pingpong(int round_trips, const tarry::Settings& settings) {
  tarry::System system{settings};
  const auto pinger = system.spawn<Pinger>({.worker = 0}, system.spawn<Ponger>({.worker = 1}));
  play(pinger, driver::warm_up({}).requests);
  return with_report(system, round_trips, [&] { return play(pinger, round_trips); });
}

Lags run_switch(const tarry::Settings& settings) {
  using enum driver::Arrivals;
  tarry::System system{settings};
  const auto ask = start_server(system);
  const auto sleeps = [&] {
    const tarry::IdlingReport report = system.idling();
    return report.worker.switches + report.reply.switches;
  };
  driver::apply({even, 2'000, 500}, ask);
  const Lag to_busy = follow({even, 0, 100}, ask, [&, last = sleeps()]() mutable {
    const std::uint64_t before = std::exchange(last, sleeps());
    return last == before;
  });
  driver::apply({even, 0, 20'000}, ask);
  return {to_busy, follow({even, 2'000, 10}, ask, [&] { return system.idling().worker.delay.count() == 0; })};
}

}  // namespace bench
