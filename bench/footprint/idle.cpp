#include "footprint/idle.hpp"

#include <unistd.h>

#include <ctime>
#include <fstream>
#include <latch>
#include <stdexcept>
#include <thread>

#include "programs/support.hpp"

namespace bench {
namespace {

struct Read {
  using Reply = std::int64_t;
};

class Idler {
 public:
  Idler(std::int64_t state, std::latch* constructed) : state_{state} { constructed->count_down(); }

  [[nodiscard]] std::int64_t on(Read) const { return state_; }

 private:
  std::int64_t state_;
};

static_assert(sizeof(Idler) == 8);

struct Work {};

struct Labourer {
  static constexpr int pieces = 10'000;

  void on(Work) {
    for (int piece = 0; piece < pieces; ++piece) {
      workloads::trig();
    }
  }
};

// Enough parallel work to wake every worker, in too few messages to leave memory behind.
void run_burst(tarry::System& system) {
  constexpr int labourers = 64;
  constexpr int passes = 10;
  const auto crew = make_each(labourers, [&](int) { return system.spawn<Labourer>(); });
  for (int pass = 0; pass < passes; ++pass) {
    tell_all(crew, Work{});
  }
  for (const auto& labourer : crew) {
    labourer.stop();
  }
  join_all(crew);
}

double resident_bytes() {
  double virtual_pages = 0;
  double resident_pages = 0;
  if (!(std::ifstream{"/proc/self/statm"} >> virtual_pages >> resident_pages)) {
    throw std::runtime_error{"cannot read /proc/self/statm"};
  }
  return resident_pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

double cpu_percent_over(std::chrono::duration<double> window) {
  const std::clock_t before = std::clock();
  std::this_thread::sleep_for(window);
  return 100 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC / window.count();
}

}  // namespace

IdleCost measure_idle(int actors, std::chrono::milliseconds window) {
  std::latch constructed{actors};
  tarry::System system;
  settle(system);

  const double bytes_before = resident_bytes();
  tarry::Ref<Idler> last;  // An actor lives on without a reference, so there is no vector of them to leave out.
  for (int index = 0; index < actors; ++index) {
    last = system.spawn<Idler>(index, &constructed);
  }
  constructed.wait();
  run_burst(system);

  const double cpu_percent = cpu_percent_over(window);
  const double bytes = resident_bytes() - bytes_before;
  check("the last actor's state", last.ask<Read>().get().value(), actors - 1);
  return {.bytes_per_actor = bytes / actors, .cpu_percent = cpu_percent};
}

}  // namespace bench
