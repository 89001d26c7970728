// Fibonacci's recursion with an actor for each call: spawning and stopping in a deep tree.
#include <utility>

#include "programs/savina.hpp"
#include "programs/support.hpp"

namespace bench {
namespace {

struct Request {
  int index;
  Placement placement;
};

struct Answer {
  std::int64_t value = 0;
  std::int64_t actors = 1;  ///< How many worked it out.
};

class Call {
 public:
  Call(tarry::Self<Call> self, tarry::Ref<Call> parent) : self_{self}, parent_{parent} {}

  /// The root, which has no parent to answer.
  Call(tarry::Self<Call> self, Answer* result) : self_{self}, result_{result} {}

  void on(Request request) {
    if (request.index <= 2) {
      sum_.value = 1;
      answer();
    } else {
      for (const int index : {request.index - 1, request.index - 2}) {
        spawn_at<Call>(self_, request.placement, index, self_.ref()).tell(Request{index, request.placement});
      }
    }
  }

  void on(Answer part) {
    sum_.value += part.value;
    sum_.actors += part.actors;
    if (++parts_ == 2) {
      answer();
    }
  }

 private:
  void answer() {
    if (result_ != nullptr) {
      *result_ = sum_;
    } else {
      parent_.tell(sum_);
    }
    self_.stop();
  }

  tarry::Self<Call> self_;
  tarry::Ref<Call> parent_;
  Answer* result_ = nullptr;
  Answer sum_;
  int parts_ = 0;
};

std::int64_t fibonacci(int index) {
  std::int64_t previous = 0;
  std::int64_t current = 1;
  for (int step = 1; step < index; ++step) {
    previous = std::exchange(current, previous + current);
  }
  return current;
}

}  // namespace

savina::Run savina::run(const Fibonacci& sizes, const tarry::Settings& settings) {
  Answer result;
  const auto time = time_system(settings, [&](tarry::System& system) {
    const auto root = system.spawn<Call>(&result);
    root.tell(Request{sizes.index, sizes.placement});
    root.join();
  });
  const std::int64_t expected = fibonacci(sizes.index);
  check("value", result.value, expected);
  check("actors", result.actors, (2 * expected) - 1);
  return {time, result.actors, "actor"};
}

}  // namespace bench
