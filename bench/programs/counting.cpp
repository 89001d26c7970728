// One actor floods another from a single handler: the cost of a long mailbox.
#include <cmath>

#include "programs/savina.hpp"
#include "programs/support.hpp"
#include "programs/workloads.hpp"

namespace bench {
namespace {

class Producer;

struct Increment {};

struct Retrieve {
  tarry::Ref<Producer> sender;
};

struct Count {
  int value;
};

class Counter {
 public:
  explicit Counter(tarry::Self<Counter> self) : self_{self} {}

  void on(Increment) { ++count_; }
  void on(Retrieve retrieve);

 private:
  tarry::Self<Counter> self_;
  int count_ = 0;
};

class Producer {
 public:
  Producer(tarry::Self<Producer> self, savina::Counting sizes, Finish finish)
      : self_{self},
        counter_{spawn_at<Counter>(self, sizes.placement, 1)},
        increments_{sizes.increments},
        finish_{std::move(finish)} {}

  void on(Start) {
    for (int sent = 0; sent < increments_; ++sent) {
      counter_.tell(Increment{});
    }
    counter_.tell(Retrieve{self_.ref()});
  }

  void on(Count count) {
    finish_(count.value);
    self_.stop();
  }

 private:
  tarry::Self<Producer> self_;
  tarry::Ref<Counter> counter_;
  int increments_;
  Finish finish_;
};

void Counter::on(Retrieve retrieve) {
  retrieve.sender.tell(Count{count_});
  self_.stop();
}

}  // namespace

savina::Run savina::run(const Counting& sizes, const tarry::Settings& settings) {
  const auto [time, count] = time_system_of<Producer>(settings, sizes.placement, sizes);
  check("count", std::llround(count), sizes.increments);
  return {time, sizes.increments, "message"};
}

driver::Sample run_counting(const tarry::Settings& settings) {
  return time_root<Producer>(settings, savina::Counting{workloads::counting::increments});
}

}  // namespace bench
