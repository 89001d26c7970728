// A reply races an asker that polls, sleeps, suspends, times out or drops its ask.
#include <tarry/detail/rendezvous.hpp>

#include "model/model.hpp"

namespace tarry::model {
namespace {

using detail::Asker;

class Ask : public rl::test_suite<Ask, 2> {
 public:
  void thread(unsigned index) { index == 0 ? ask() : reply(); }
  void after() { require(freed_); }

 private:
  static constexpr int answer = 42;

  void ask() {
    require(!freed_);  // Stands for the asker's use of the slot, which must come before the replier frees it.
    if ((one_in(4) || !wait()) && rendezvous_.abandon()) return;
    free_slot();
  }

  bool wait() {
    if (rendezvous_.is_answered()) return true;
    const bool suspends = one_in(2);
    if (suspends) waker_ = answer;
    if ((suspends ? rendezvous_.prepare_to_suspend() : rendezvous_.prepare_to_sleep()) && one_in(2))
      woken_.wait();  // R3. Otherwise it times out.
    return rendezvous_.is_answered();
  }

  void reply() {
    require(!freed_);
    result_ = answer;
    const Asker asker = rendezvous_.answer([&] { require(waker_ == answer && !freed_); });  // R4
    if (asker == Asker::asleep || asker == Asker::suspended) woken_.raise();
    if (asker == Asker::gone) free_slot();
  }

  void free_slot() {
    require(result_ == answer && !freed_);  // R2
    freed_ = true;
  }

  detail::Rendezvous<Atomics> rendezvous_;
  Plain<int> result_;
  Plain<int> waker_;
  Plain<bool> freed_;
  Signal woken_;
};

}  // namespace
}  // namespace tarry::model

int main() { return tarry::model::check<tarry::model::Ask>(50'000); }
