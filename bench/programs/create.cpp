// Creators keep a window of short-lived children: the cost of an actor's whole life, from inside the runtime.
#include "programs/support.hpp"
#include "programs/workloads.hpp"

namespace bench {
namespace {

class Creator;

struct Begin {};
struct Work {};

struct Sum {
  double value;
};

class Child {
 public:
  Child(tarry::Self<Child> self, tarry::Ref<Creator> creator) : self_{self}, creator_{creator} {}

  void on(Work);

 private:
  tarry::Self<Child> self_;
  tarry::Ref<Creator> creator_;
};

class Creator {
 public:
  Creator(tarry::Self<Creator> self, tarry::Address<Sum> root) : self_{self}, root_{root} {}

  void on(Begin) {
    while (spawned_ < workloads::create::outstanding) {
      spawn_child();
    }
  }

  void on(Sum answer) {
    if (total_.add(answer.value)) {
      root_.tell(Sum{total_.sum()});
    } else if (spawned_ < workloads::create::children) {
      spawn_child();
    }
  }

 private:
  void spawn_child() {
    ++spawned_;
    self_.spawn<Child>(self_.ref()).tell(Work{});
  }

  tarry::Self<Creator> self_;
  tarry::Address<Sum> root_;
  int spawned_ = 0;
  Total total_{workloads::create::children};
};

void Child::on(Work) {
  creator_.tell(Sum{workloads::trig()});
  self_.stop();
}

class Root {
 public:
  Root(tarry::Self<Root> self, Finish finish)
      : creators_{make_each(workloads::create::creators, [&](int) { return self.spawn<Creator>(self.ref()); })},
        finish_{std::move(finish)} {}

  void on(Start) { tell_all(creators_, Begin{}); }

  void on(Sum sum) {
    if (total_.add(sum.value)) {
      finish_(total_.sum());
    }
  }

 private:
  std::vector<tarry::Ref<Creator>> creators_;
  Total total_{workloads::create::creators};
  Finish finish_;
};

}  // namespace

driver::Sample run_create(const tarry::Settings& settings) { return time_root<Root>(settings); }

}  // namespace bench
