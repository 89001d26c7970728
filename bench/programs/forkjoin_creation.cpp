// An outside thread spawns actors that each handle one message: the cost of an actor's whole life.
#include <algorithm>

#include "programs/savina.hpp"
#include "programs/support.hpp"

namespace bench {
namespace {

struct Work {};

/// What happened to one actor. Each has its own, so that counting adds no contention.
struct Life {
  int created = 0;
  int handled = 0;
  int stopped = 0;
};

class Mayfly {
 public:
  Mayfly(tarry::Self<Mayfly> self, Life* life) : self_{self}, life_{life} { ++life_->created; }
  ~Mayfly() { ++life_->stopped; }

  Mayfly(const Mayfly&) = delete;
  Mayfly(Mayfly&&) = delete;
  Mayfly& operator=(const Mayfly&) = delete;
  Mayfly& operator=(Mayfly&&) = delete;

  void on(Work) {
    if (workloads::trig() > 0) {
      ++life_->handled;
    }
    self_.stop();
  }

 private:
  tarry::Self<Mayfly> self_;
  Life* life_;
};

}  // namespace

savina::Run savina::run(const ForkJoinCreation& sizes, const tarry::Settings& settings) {
  std::vector<Life> lives(static_cast<std::size_t>(sizes.actors));
  const auto time = time_system(settings, [&](tarry::System& system) {
    for (int index = 0; Life & life : lives) {
      spawn_at<Mayfly>(system, sizes.placement, index++, &life).tell(Work{});
    }
  });
  check("actors created once", std::ranges::count(lives, 1, &Life::created), sizes.actors);
  check("messages handled once", std::ranges::count(lives, 1, &Life::handled), sizes.actors);
  check("actors stopped once", std::ranges::count(lives, 1, &Life::stopped), sizes.actors);
  return {time, sizes.actors, "actor"};
}

}  // namespace bench
