// A few actors sum the terms of a series for one adder: whether work that is mostly arithmetic uses every core.
#include "programs/support.hpp"
#include "programs/workloads.hpp"

namespace bench {
namespace {

class Adder;

struct Item {
  int index;
};

struct Sum {
  double value;
};

class Calculator {
 public:
  explicit Calculator(tarry::Ref<Adder> adder) : adder_{adder} {}

  void on(Item item);

 private:
  tarry::Ref<Adder> adder_;
};

class Adder {
 public:
  Adder(tarry::Self<Adder> self, Finish finish)
      : calculators_{make_each(workloads::pi::actors, [&](int) { return self.spawn<Calculator>(self.ref()); })},
        finish_{std::move(finish)} {}

  void on(Start) {
    for (int item = 0; item < workloads::pi::items; ++item) {
      calculators_[static_cast<std::size_t>(item % workloads::pi::actors)].tell(Item{item});
    }
  }

  void on(Sum sum) {
    if (total_.add(sum.value)) {
      finish_(total_.sum());
    }
  }

 private:
  std::vector<tarry::Ref<Calculator>> calculators_;
  Total total_{workloads::pi::items};
  Finish finish_;
};

void Calculator::on(Item item) { adder_.tell(Sum{workloads::pi::leibniz(item.index)}); }

}  // namespace

driver::Sample run_pi(const tarry::Settings& settings) { return time_root<Adder>(settings); }

}  // namespace bench
