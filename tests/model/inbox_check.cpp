// Two posters race a worker that parks, and then is woken, wakes by itself or gives up its thread.
#include "scheduler/inbox.hpp"

#include "model/model.hpp"

namespace tarry::model {
namespace {

using scheduler::Post;

constexpr unsigned posters = 2;
constexpr unsigned posts_each = 2;

struct Notice {
  Plain<Notice*> next;
  Plain<unsigned> number;
};

class Posting : public rl::test_suite<Posting, posters + 1> {
 public:
  void thread(unsigned index) {
    if (index == posters) return work();
    for (unsigned number = index * posts_each; number < (index + 1) * posts_each; ++number) post(number);
  }

  void after() { require(!inbox_.has_notices() && !woken_.consume() && !staffed_.consume()); }

 private:
  void post(unsigned number) {
    Notice& notice = notices_.at(number);
    notice.number = number;
    Post outcome{};
    while ((outcome = inbox_.post(&notice)) == Post::vacant) staff();
    if (outcome == Post::must_wake) static_cast<Signal*>(parker_)->raise();
  }

  void staff() {
    dispatcher_lock_.lock(at());
    if (inbox_.is_vacant()) {
      inbox_.occupy();
      staffed_.raise();
    }
    dispatcher_lock_.unlock(at());
  }

  void work() {
    staffed_.wait();
    for (unsigned left = posters * posts_each; left != 0;) {
      if (!inbox_.has_notices()) sleep();
      for (Notice* notice = inbox_.take_all(); notice != nullptr; notice = notice->next, --left) {
        const unsigned number = notice->number;
        require(number % posts_each == received_.at(number / posts_each)++);
      }
    }
  }

  void sleep() {
    parker_ = &woken_;  // An awake worker may replace its parker, which races with any poster that I2 has let go.
    if (!inbox_.park()) return;
    if (one_in(3) && inbox_.unpark()) return;
    (one_in(3) && vacate() ? staffed_ : woken_).wait();
  }

  bool vacate() {
    dispatcher_lock_.lock(at());
    const bool vacated = inbox_.vacate();
    dispatcher_lock_.unlock(at());
    return vacated;
  }

  scheduler::Inbox<Notice, Atomics> inbox_;
  std::array<Notice, posters * posts_each> notices_;
  std::array<unsigned, posters> received_{};
  Plain<Signal*> parker_;
  Signal woken_;
  Signal staffed_;
  rl::mutex dispatcher_lock_;
};

}  // namespace
}  // namespace tarry::model

int main() { return tarry::model::check<tarry::model::Posting>(100'000); }
