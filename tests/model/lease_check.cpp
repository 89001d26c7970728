// A thread goes in and out of its worker while a rescuer tries to take it.
#include <tarry/detail/lease.hpp>

#include "model/model.hpp"

namespace tarry::model {
namespace {

enum class Fences { asymmetric, full };

template <Fences Form>
class Takeover : public rl::test_suite<Takeover<Form>, 2> {
 public:
  void before() {
    if (Form == Fences::full) lease_.use_full_fences();
    lease_.grant(&worker_);
  }

  void thread(unsigned index) { index == 0 ? own() : rescue(); }

  // A rescue that came to nothing has left the lease as it was.
  void after() { require(lease_.enter(&worker_) != taken_); }

 private:
  void own() {
    touch_worker();
    lease_.leave();
    for (int send = 0; send < 2; ++send) {
      const bool waits = one_in(2);
      if (waits ? lease_.enter(&worker_) : lease_.try_enter(&worker_)) {
        require(!taken_);  // L2
        touch_worker();
      } else {
        require(taken_ || !waits);  // L3
      }
      lease_.leave();
    }
  }

  void rescue() {
    for (int attempt = 0; attempt < 2 && !taken_; ++attempt) {
      if (!lease_.suspend(&worker_, [] { return heavy_fence(), true; })) continue;
      touch_worker();
      taken_ = one_in(2);
      taken_ ? lease_.revoke() : lease_.restore(&worker_);
    }
    if (taken_) touch_worker();
  }

  void touch_worker() { worker_ = worker_ + 1; }

  detail::Lease<Atomics> lease_;
  Plain<int> worker_;
  bool taken_ = false;
};

}  // namespace
}  // namespace tarry::model

int main() {
  using namespace tarry::model;
  return check<Takeover<Fences::full>, Takeover<Fences::asymmetric>>(100'000);
}
