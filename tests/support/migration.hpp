// Moves actors and retires workers when a test says so, by the paths that the balancer uses.
#pragma once

#include "scheduler/dispatcher.hpp"
#include "support/puppet.hpp"

namespace tarry::test {

inline scheduler::Dispatcher& dispatcher_of(System& system) {
  const auto probe = system.spawn<Puppet>({.worker = 0});
  scheduler::Dispatcher& found = *inside(probe, [](Me) { return &scheduler::Worker::current()->dispatcher(); });
  probe.stop();
  return found;
}

/// Asks the actor's home to move it, which it will unless the actor is in a long handler or has moved meanwhile.
inline void force_move(scheduler::Dispatcher& dispatcher, const AnyRef& actor, unsigned to) {
  const detail::Handle handle = actor.handle();
  const scheduler::Worker* const home = dispatcher.balancer().home_of(handle);
  if (home == nullptr || home->index() == to) return;
  dispatcher.balancer().carry_out({.moves = {{{handle.generation, handle.cell, home->index()}, to}}});
}

/// An errand that gives every ready actor to the next worker.
inline void evict(scheduler::Worker& worker) {
  scheduler::Dispatcher& dispatcher = worker.dispatcher();
  scheduler::Worker& next = dispatcher.worker((worker.index() + 1) % dispatcher.size());
  ASSERT_TRUE(dispatcher.staff(next, "a test"));
  while (!worker.ready.empty()) {
    detail::Cell& cell = worker.ready.pop_front();
    if (cell.mailbox.hand_over(&next)) scheduler::Worker::notify(cell);
  }
}

/// Has a worker retire whenever it runs out of work, from now on.
inline void hasten_retirement(scheduler::Worker& worker) {
  class Impatient final : public scheduler::Parker {
   public:
    bool wait(platform::Time deadline) override { return deadline == platform::never && futex_.wait(deadline); }
    void wake() noexcept override { futex_.wake(); }

   private:
    scheduler::FutexParker futex_;
  };
  const auto done = std::make_shared<Event>();
  const auto errand = [done](scheduler::Worker& self) {
    self.set_parker(std::make_unique<Impatient>());
    done->set();
  };
  while (!worker.request(errand)) worker.dispatcher().staff(worker, "a test needs it");
  ASSERT_TRUE(done->wait());
}

}  // namespace tarry::test
