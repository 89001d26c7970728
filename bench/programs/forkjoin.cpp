// One sender deals small pieces of work to many actors: throughput when there is parallel work.
#include <cmath>

#include "programs/savina.hpp"
#include "programs/support.hpp"
#include "programs/workloads.hpp"

namespace bench {
namespace {

struct Work {};

struct Sum {
  double value;
};

class Calculator {
 public:
  Calculator(tarry::Self<Calculator> self, int passes, Finish finish)
      : self_{self}, total_{passes}, finish_{std::move(finish)} {}

  void on(Work) {
    if (total_.add(workloads::trig())) {
      finish_(total_.sum());
      self_.stop();
    }
  }

 private:
  tarry::Self<Calculator> self_;
  Total total_;
  Finish finish_;
};

void deal(const std::vector<tarry::Ref<Calculator>>& calculators, int passes) {
  for (int pass = 0; pass < passes; ++pass) {
    tell_all(calculators, Work{});
  }
}

/// Deals from inside the runtime, where Savina deals from outside.
class Source {
 public:
  Source(tarry::Self<Source> self, Finish finish) : finish_{std::move(finish)} {
    const Finish answer = [source = self.ref()](double sum) { source.tell(Sum{sum}); };
    calculators_ = make_each(workloads::forkjoin::actors,
                             [&](int) { return self.spawn<Calculator>(workloads::forkjoin::passes, answer); });
  }

  void on(Start) { deal(calculators_, workloads::forkjoin::passes); }

  void on(Sum sum) {
    if (total_.add(sum.value)) {
      finish_(total_.sum());
    }
  }

 private:
  std::vector<tarry::Ref<Calculator>> calculators_;
  Total total_{workloads::forkjoin::actors};
  Finish finish_;
};

}  // namespace

savina::Run savina::run(const ForkJoinThroughput& sizes, const tarry::Settings& settings) {
  std::vector<double> sums(static_cast<std::size_t>(sizes.actors));
  const auto time = time_system(settings, [&](tarry::System& system) {
    const auto calculators = make_each(sizes.actors, [&](int index) {
      double& slot = sums[static_cast<std::size_t>(index)];
      return spawn_at<Calculator>(system, sizes.placement, index, sizes.passes,
                                  Finish{[&slot](double sum) { slot = sum; }});
    });
    deal(calculators, sizes.passes);
    join_all(calculators);
    check("dead letters", static_cast<std::int64_t>(system.dead_letters()), 0);
  });
  for (const double sum : sums) {
    check("an actor's pieces of work", std::llround(sum / workloads::trig_value), sizes.passes);
  }
  return {time, std::int64_t{sizes.actors} * sizes.passes, "message"};
}

driver::Sample run_forkjoin(const tarry::Settings& settings) { return time_root<Source>(settings); }

}  // namespace bench
