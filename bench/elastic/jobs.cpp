// Whether work of a known length is spread over the workers, and whether they go when it ends.
#include "elastic/jobs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <thread>

#include "elastic/parts.hpp"
#include "programs/support.hpp"

namespace bench::elastic {
namespace {

using namespace std::chrono_literals;
using Crew = std::vector<tarry::Ref<Labourer>>;

Crew hire(tarry::System& system, int count) {
  return make_each(count, [&](int) { return system.spawn<Labourer>(); });
}

// Gives each labourer one job, and returns the milliseconds until all are done.
template <class Work>
double time_jobs(const Crew& crew) {
  std::latch done{std::ssize(crew)};
  const auto start = Clock::now();
  tell_all(crew, Work{&done});
  done.wait();
  return milliseconds_since(start);
}

// Returns the time taken over the ideal.
double run_mixed(tarry::Balancing balancing) {
  using Light = Job<5>;
  using Heavy = Job<1000>;
  constexpr int actors = 8;
  constexpr int heavy_jobs = 50;
  constexpr int light_jobs = 5000;
  std::latch done{actors / 2 * (heavy_jobs + light_jobs)};
  tarry::System system{{.balancing = balancing}};
  const Crew crew = hire(system, actors);
  settle(system);
  const auto start = Clock::now();
  for (int job = 0; job < light_jobs; ++job) {
    for (std::size_t index = 0; index < actors; index += 2) {
      crew[index].tell(Light{&done});
      if (job % (light_jobs / heavy_jobs) == 0) {
        crew[index + 1].tell(Heavy{&done});
      }
    }
  }
  done.wait();
  const Milliseconds work = actors / 2 * (heavy_jobs * Heavy::length + light_jobs * Light::length);
  return milliseconds_since(start) / (work.count() / std::min<unsigned>(system.max_workers(), actors));
}

double milliseconds_to_shrink(std::chrono::microseconds trickle) {
  tarry::System system{{.max_workers = 2}};
  const Crew crew = hire(system, 16);
  time_jobs<Job<2000>>(crew);
  check("workers after a burst", system.workers(), 2);
  const auto start = Clock::now();
  for (std::size_t next = 0; system.workers() > 1 && Clock::now() < start + 5s; ++next) {
    if (trickle != 0us) {
      time_jobs<Job<5>>({crew[next % crew.size()]});
    }
    std::this_thread::sleep_for(std::max<std::chrono::microseconds>(trickle, 1ms));
  }
  return milliseconds_since(start);
}

std::chrono::nanoseconds thread_cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds{time.tv_sec} + std::chrono::nanoseconds{time.tv_nsec};
}

}  // namespace

void compute_for(std::chrono::microseconds time) {
  // Reading the thread's own clock is a system call, which is too coarse for a short job.
  const auto now = time < 50us ? +[] { return Clock::now().time_since_epoch(); } : thread_cpu_time;
  for (const auto end = now() + time; now() < end;) {
  }
}

Findings mixed_costs(const Options& options) {
  using enum tarry::Balancing;
  std::vector<Entrant> entrants{{"measured_load", [] { return run_mixed(measured_load); }},
                                {"message_count", [] { return run_mixed(message_count); }},
                                {"fixed", [] { return run_mixed(fixed); }}};
  race("mixed", entrants, options.runs);
  Table table{"mixed", "Four actors with 5,000 jobs of 5 us each, and four with 50 of 1 ms. Target: 1.10.", {}};
  for (const Entrant& entrant : entrants) {
    table.rows.push_back({{"balancing", entrant.name},
                          {"time_over_ideal", estimate(entrant.values)},
                          {"worst", std::ranges::max(entrant.values)}});
  }
  return {table};
}

Findings burst(const Options& options) {
  static constexpr int jobs = 8;
  const auto time_burst = [](bool has_thread) {
    tarry::System system{{.max_workers = 2}};
    const Crew crew = hire(system, jobs);
    if (has_thread) {
      time_jobs<Job<5>>({system.spawn<Labourer>({.worker = 1})});
    }
    std::this_thread::sleep_for(10ms);
    return time_jobs<Job<200>>(crew) / Milliseconds{jobs * Job<200>::length}.count();
  };
  std::vector<Entrant> entrants{{"asleep", [&] { return time_burst(true); }},
                                {"not_started", [&] { return time_burst(false); }}};
  race("burst", entrants, 10 * options.runs);
  Table table{"burst", "Eight jobs of 200 us, for actors that all live on one of two workers. Target: 0.70.", {}};
  for (const Entrant& entrant : entrants) {
    table.rows.push_back({{"second_worker", entrant.name}, {"time_over_serial", estimate(entrant.values)}});
  }
  return {table};
}

Findings long_jobs(const Options& options) {
  using Work = Job<20'000>;
  std::latch done{options.jobs};
  tarry::System system;
  const Crew crew = hire(system, options.jobs);
  const auto start = Clock::now();
  tell_all(crew, Work{&done});
  unsigned threads = 0;
  std::jthread counter{[&](const std::stop_token& stop) {
    for (; !stop.stop_requested(); std::this_thread::sleep_for(50ms)) {
      threads = std::max(threads, system.threads());
    }
  }};
  done.wait();
  const double ideal = Milliseconds{options.jobs * Work::length}.count() / system.max_workers();
  const double ratio = milliseconds_since(start) / ideal;
  counter = {};
  return {{"long_jobs",
           fmt::format("{} jobs of 20 ms. Target: 1.05, on at most two threads for each core.", options.jobs),
           {{{"time_over_ideal", ratio},
             {"most_threads", std::int64_t{threads}},
             {"cores", std::int64_t{system.max_workers()}}}}}};
}

Findings shrinking(const Options& options) {
  std::vector<Entrant> entrants{{"nothing", [] { return milliseconds_to_shrink(0us); }},
                                {"a job every ms", [] { return milliseconds_to_shrink(1ms); }}};
  race("shrink", entrants, (options.runs + 1) / 2);
  Table table{"shrink", "From the end of a burst until one worker is left. Target: 1,000 ms.", {}};
  for (const Entrant& entrant : entrants) {
    table.rows.push_back({{"then", entrant.name},
                          {"median_ms", median(entrant.values)},
                          {"worst_ms", std::ranges::max(entrant.values)}});
  }
  return {table};
}

}  // namespace bench::elastic
