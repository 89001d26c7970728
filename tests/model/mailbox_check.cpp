// One actor's whole life: it is opened, sent to by two workers and an outsider, moved between the workers, and closed.
// The senders do not wait for it to open, as holders of stale references would not.
#include <tarry/detail/mailbox.hpp>

#include "model/model.hpp"

namespace tarry::model {
namespace {

using detail::Push;

constexpr unsigned threads = 3;
constexpr unsigned sends_each = 2;
constexpr unsigned letter_count = threads * sends_each + 1;
constexpr unsigned every_letter = (1U << letter_count) - 1;

struct Letter {
  Plain<Letter*> next;
  Plain<unsigned> bit;
  unsigned predecessors = 0;  ///< The letters whose sends had returned, as far as its sender knew.
};

struct Worker {
  Signal notice;
  bool ready = false;
};

// Members that are not Relacy's types are the check's own view of all threads, and order nothing.
class Life : public rl::test_suite<Life, threads> {
 public:
  void thread(unsigned index) {
    if (index == 0) open();
    if (index < workers_.size()) return work(index);
    while (sends_.at(index) < sends_each) send(index);
  }

  void after() { require(notices_ == 0 && mailbox_.is_idle() && !mailbox_.has_shared_mail()); }

 private:
  void open() {
    Letter& first = letters_.back();
    first.bit = 1U << (letter_count - 1);
    if (one_in(2)) {
      mailbox_.open_here(workers_.data(), &first);
      schedule(workers_[0]);
    } else {
      mailbox_.open_away(&workers_[1], &first);
      make_notice();
    }
  }

  // A letter or a notice that is stranded keeps this loop going, which Relacy reports as a livelock.
  void work(unsigned index) {
    Worker& self = workers_.at(index);
    while (settled_ != every_letter || notices_ != 0 || (ended_ && !closed_)) {
      if (one_in(2) && self.notice.consume()) {
        receive_notice(self);
      } else if (sends_.at(index) < sends_each && one_in(3)) {
        send(index);
      } else if (moves_left_ != 0 && one_in(4)) {
        give_away(self, workers_.at(1 - index));
      } else if (self.ready) {
        take_turn(index);
      } else {
        yield();
      }
    }
  }

  void send(unsigned index) {
    const unsigned number = index * sends_each + sends_.at(index)++;
    Letter& letter = letters_.at(number);
    letter.bit = 1U << number;
    // Not always, since learning of other sends also orders memory, which could hide a missing ordering.
    if (one_in(2)) known_.at(index) |= returned_.load(rl::mo_acquire, at());
    letter.predecessors = known_.at(index);

    if (Worker* const home = mailbox_.home(); index < workers_.size() && home == &workers_.at(index)) {
      if (mailbox_.has_shared_mail() && mailbox_.splice()) schedule(*home);
      if (mailbox_.append(&letter)) schedule(*home);
    } else if (const Push outcome = mailbox_.push(&letter); outcome == Push::must_notify) {
      make_notice();
    } else if (outcome == Push::closed) {
      settle(1U << number);
    }
    known_.at(index) |= 1U << number;
    returned_.fetch_or(1U << number, rl::mo_release, at());
  }

  void make_notice() {
    require(++notices_ == 1);  // M2
    post_notice();
  }

  void post_notice() {
    Worker* const home = mailbox_.home();
    require(home != nullptr && !closed_);  // M5
    notice_link_ = home;
    home->notice.raise();
  }

  void receive_notice(Worker& self) {
    require(notice_link_ == &self);
    if (mailbox_.home() != &self) return post_notice();
    --notices_;
    if (mailbox_.accept_notice()) end_turn(self);
  }

  void give_away(Worker& self, Worker& to) {
    if (mailbox_.home() != &self) return;
    --moves_left_;
    self.ready = false;
    if (mailbox_.hand_over(&to)) make_notice();
  }

  void schedule(Worker& self) {
    require(!workers_[0].ready && !workers_[1].ready);  // M3
    self.ready = true;
  }

  void take_turn(unsigned index) {
    Worker& self = workers_.at(index);
    self.ready = false;
    require(mailbox_.backlog() != 0);
    const unsigned count = 1 + rl::rand(static_cast<unsigned>(mailbox_.backlog()));
    Letter* letter = mailbox_.oldest();
    for (unsigned left = count; left != 0; --left) {
      handle(*letter);
      if (sends_.at(index) < sends_each && one_in(4)) send(index);
      if (left > 1) reuse(*std::exchange(letter, static_cast<Letter*>(letter->next)));  // M7
    }
    if (count == 1 && one_in(2) && mailbox_.end_only_turn()) {
      reuse(*letter);
      return close_if_ended();
    }
    mailbox_.remove_handled(letter, count);
    reuse(*letter);
    end_turn(self);
  }

  void handle(Letter& letter) {
    require((letter.predecessors & ~settled_) == 0);            // Causal order.
    require((handled_ == 0) == (&letter == &letters_.back()));  // The constructor is first.
    handled_ = handled_ + 1;                                    // Exclusion.
    settle(letter.bit);
    ended_ = ended_ || one_in(8);
  }

  static void reuse(Letter& letter) { letter.next = nullptr; }

  void end_turn(Worker& self) {
    if (mailbox_.end_turn()) {
      schedule(self);
    } else {
      close_if_ended();
    }
  }

  void close_if_ended() {
    if (ended_ && mailbox_.close()) closed_ = true;
  }

  void settle(unsigned bit) {
    require((settled_ & bit) == 0);
    settled_ |= bit;
  }

  detail::Mailbox<Letter, Worker, Atomics> mailbox_;
  std::array<Worker, 2> workers_;
  std::array<Letter, letter_count> letters_;
  Plain<Worker*> notice_link_;
  Plain<unsigned> handled_;
  rl::atomic<unsigned> returned_{0};

  std::array<unsigned, threads> sends_{};
  std::array<unsigned, threads> known_{};
  unsigned settled_ = 0;
  unsigned notices_ = 0;
  unsigned moves_left_ = 3;
  bool ended_ = false;
  bool closed_ = false;
};

}  // namespace
}  // namespace tarry::model

int main() { return tarry::model::check<tarry::model::Life>(100'000); }
