#pragma once

#include "policy/donation.hpp"
#include "policy/takeover.hpp"
#include "scheduler/alarms.hpp"
#include "scheduler/host.hpp"
#include "scheduler/idler.hpp"
#include "scheduler/inbox.hpp"
#include "scheduler/parker.hpp"
#include "scheduler/sampler.hpp"

#include <tarry/detail/context.hpp>

#include <functional>
#include <memory>
#include <mutex>
#include <random>
#include <vector>

namespace tarry::scheduler {

class Dispatcher;
struct Runner;

/// A home for actors: their ready queue and the inbox that feeds it. Whichever thread holds its lease runs it.
class Worker : public detail::Home {
 public:
  using Errand = std::function<void(Worker&)>;

  Worker(Dispatcher& dispatcher, unsigned index, bool has_company);

  /// The worker that the calling thread runs, or whose lent actor it runs. Null on an outside thread.
  static Worker* current() noexcept { return current_; }

  // Any thread.

  [[nodiscard]] Dispatcher& dispatcher() const noexcept { return dispatcher_; }
  [[nodiscard]] unsigned index() const noexcept { return index_; }

  /// Posts a cell's notice to its home.
  static void notify(detail::Cell& cell) noexcept;

  /// Has the worker run `errand` between two turns. Returns false if the worker is vacant.
  bool request(Errand errand);

  // A thread in a turn of one of this worker's actors.

  /// Handles one more message, timed like any other, and leaves its block to the caller.
  void handle_within_turn(detail::Cell& cell, detail::Message* message) noexcept;

  void set_alarm(Alarm& alarm, platform::Time due, bool vital);

  // The thread that holds the lease, from inside.

  /// Runs turns until the thread loses the worker or gives it up.
  void run();

  /// Schedules a new actor whose mailbox was opened here.
  void admit(detail::Cell& cell) noexcept {
    (ready.size() < crowd && nursery_.empty() ? ready : nursery_).push_back(cell);
  }

  void set_parker(std::unique_ptr<Parker> parker) noexcept { parker_ = std::move(parker); }

 private:
  friend class Balancer;
  friend class Dispatcher;
  friend class Driver;
  friend class Watcher;

  /// With this many actors ready, new ones wait in the nursery. A guess at what stays in a core's own cache.
  static constexpr std::size_t crowd = 128;

  struct Turn {
    detail::Message* last;
    std::uint64_t count;
  };

  struct Opening {
    detail::Message* message;
    detail::Handler handler;
  };

  struct Sends {
    std::uint32_t count;
    detail::Cell* receiver;  ///< Of one of them, drawn at random.
  };

  // worker.cpp: the turn.
  static Opening opening_of(const detail::Cell& cell) noexcept;
  bool take_turn(detail::Cell& cell, Opening opening, bool alone);
  Turn handle_many(detail::Cell& cell, Turn turn) noexcept;
  bool handle_or_time(detail::Cell& cell, Opening opening) noexcept;
  void handle(detail::Cell& cell, Opening opening) noexcept;
  void finish_turn(detail::Cell& cell, Turn turn);
  void conclude(detail::Cell& cell, Turn turn, bool may_wait) noexcept;
  void conclude_elsewhere(detail::Cell& cell, Turn turn) noexcept;
  void end_turn(detail::Cell& cell) noexcept;
  void handle_timed(detail::Cell& cell, detail::Message* message) noexcept;
  void tick();
  void empty_nursery(std::size_t count) noexcept;

  // worker_inbox.cpp: notices, errands and sleep.
  [[nodiscard]] bool post(detail::Notice& notice) noexcept;
  void read_inbox();
  void run_errands();
  void await_mail(detail::Cell& cell);
  [[nodiscard]] bool wait_for_work();
  [[nodiscard]] bool sleep();
  [[nodiscard]] bool try_retire();
  void trim(platform::Time now, platform::Time before) noexcept;
  void trim_if_due(platform::Time now) noexcept;
  [[nodiscard]] policy::Waiting who_waits() noexcept;

  // worker_alarms.cpp
  bool ring_alarms(platform::Time now) noexcept;

  // worker_migration.cpp: giving actors away.
  void donate(platform::Duration running);
  void donate_newborn(platform::Time now);
  [[nodiscard]] bool claim(Worker& hungry, std::string_view reason);
  void give(std::span<const detail::Handle> actors, Worker& to, std::string_view reason);
  void give_all(Worker& to, std::string_view reason);
  void record_move(const Worker& to, std::size_t actors, std::string_view reason);
  void redirect(detail::Cell& cell) noexcept;
  static void migrate(detail::Cell& cell, Worker& to) noexcept;

  // worker_sampling.cpp: what the balancer is told.
  [[nodiscard]] platform::Duration draw_budget(platform::Duration mean) noexcept;
  void begin_sample(platform::Duration cost) noexcept;
  [[nodiscard]] Sends find_sends(const detail::Cell& sender) noexcept;
  void end_sample(platform::Time now);

  static constinit thread_local Worker* current_ [[gnu::tls_model("initial-exec")]];

  Dispatcher& dispatcher_;
  Host& host_;
  const unsigned index_;
  const std::uint64_t throughput_;
  detail::Queue<detail::Cell> nursery_;
  /// Actors whose turns go on on threads that have lost this worker. They are not idle, yet in no queue (W3).
  std::vector<detail::Cell*> lent_;
  Alarms alarms_;
  std::uint64_t backlog_when_seen_ = 0;
  unsigned looks_without_growth_ = 0;
  std::atomic<std::uint64_t> ticks_{0};
  platform::Time last_trim_ = platform::now();
  bool nursery_is_served_ = false;  ///< The ready queue has run dry since the last tick, and been refilled from it.
  bool closed_ = false;

  const bool donates_;
  const bool samples_;
  std::uint64_t next_donation_tick_ = 0;
  policy::NewbornDonation newborn_donation_;
  std::minstd_rand random_{index_ + 1};
  platform::Duration budget_{};  ///< As it was granted at the last tick.
  struct {
    double messages;
    std::size_t ready;
    std::uint32_t remote_sends;
    std::array<std::uint64_t, 16> backlogs;  ///< Of the first few ready actors.
  } timed_{};                                ///< How things stood before the message that is being timed.
  Sampler sampler_;
  std::atomic<Worker*> drain_{nullptr};  ///< Where actors go when they get mail from another thread. A hint.

  alignas(detail::cache_line) Inbox<detail::Notice> inbox_;
  std::unique_ptr<Parker> parker_ = std::make_unique<FutexParker>();

  /// Set while the worker has nothing to run. A donor clears it, so that only one gives. It is only a hint.
  alignas(detail::cache_line) std::atomic<bool> hungry_{true};
  Runner* runner_ = nullptr;  ///< Under the dispatcher's lock.
  std::mutex errands_mutex_;
  std::vector<Errand> errands_;
  detail::Notice doorbell_;  ///< In the inbox while there are errands.

  Idler idler_;
};

}  // namespace tarry::scheduler
