#include "model/costs.hpp"
#include "programs/support.hpp"

namespace bench::model {
namespace {

struct Next {
  using Reply = int;
  int number;
};

struct Counter {
  static int on(Next next) { return next.number + 1; }
};

class Looper {
 public:
  Looper(tarry::Self<Looper> self, int asks, Finish finish)
      : counter_{self.spawn<Counter>()}, asks_{asks}, finish_{std::move(finish)} {}

  tarry::Task<> on(Start) {
    int number = 0;
    for (int asked = 0; asked < asks_; ++asked) {
      const tarry::Result<int> next = co_await counter_.ask<Next>(number);
      number = next.value();
    }
    finish_(number);
  }

 private:
  tarry::Ref<Counter> counter_;
  int asks_;
  Finish finish_;
};

class Stepper {
 public:
  Stepper(tarry::Self<Stepper> self, int asks, Finish finish)
      : self_{self.ref()}, counter_{self.spawn<Counter>()}, left_{asks}, finish_{std::move(finish)} {}

  tarry::Task<> on(Start) {
    const tarry::Result<int> next = co_await counter_.ask<Next>(number_);
    number_ = next.value();
    if (--left_ > 0) {
      self_.tell(Start{});
    } else {
      finish_(number_);
    }
  }

 private:
  tarry::Ref<Stepper> self_;
  tarry::Ref<Counter> counter_;
  int left_;
  int number_ = 0;
  Finish finish_;
};

}  // namespace

double ask_in_loop(int asks) { return cost_of_each("replies", time_root<Looper>({}, asks), asks); }
double ask_per_handler(int asks) { return cost_of_each("replies", time_root<Stepper>({}, asks), asks); }

}  // namespace bench::model
