// A tree of a million leaves sums their numbers: spawning when very many actors can be alive at once.
#include "programs/support.hpp"
#include "programs/workloads.hpp"

namespace bench {
namespace {

using workloads::skynet::fan_out;

struct Count {
  int first;
  int size;
};

struct Sum {
  double value;
};

class Node {
 public:
  Node(tarry::Self<Node> self, tarry::Ref<Node> parent) : self_{self}, parent_{parent} {}

  /// The root, which has no parent to answer.
  Node(tarry::Self<Node> self, const Finish* finish) : self_{self}, finish_{finish} {}

  void on(Count count) {
    if (count.size == 1) {
      answer(count.first);
      return;
    }
    const int part = count.size / fan_out;
    for (int child = 0; child < fan_out; ++child) {
      self_.spawn<Node>(self_.ref()).tell(Count{count.first + (child * part), part});
    }
  }

  void on(Sum sum) {
    if (total_.add(sum.value)) {
      answer(total_.sum());
    }
  }

 private:
  void answer(double sum) {
    if (finish_ != nullptr) {
      (*finish_)(sum);
    } else {
      parent_.tell(Sum{sum});
    }
    self_.stop();
  }

  tarry::Self<Node> self_;
  tarry::Ref<Node> parent_;
  const Finish* finish_ = nullptr;
  Total total_{fan_out};
};

}  // namespace

driver::Sample run_skynet(const tarry::Settings& settings) {
  return time_workload(settings, Count{0, workloads::skynet::leaves},
                       [](tarry::System& system, const Finish& finish) { return system.spawn<Node>(&finish); });
}

}  // namespace bench
