// Two actors pass one message back and forth: the cost of a send when nothing else is ready.
#include "programs/savina.hpp"
#include "programs/support.hpp"
#include "programs/workloads.hpp"

namespace bench {
namespace {

struct Pong {};
struct Again {};

template <class Pinger>
struct Ping {
  tarry::Ref<Pinger> sender;
};

struct Tally {
  std::int64_t pings = 0;
  std::int64_t messages = 0;
};

/// Gathers both actors' counts on its way to the ponger.
struct Stop {
  std::int64_t pinger_messages;
  Tally* tally;
};

template <class Pinger>
class Ponger {
 public:
  explicit Ponger(tarry::Self<Ponger> self) : self_{self} {}

  void on(Ping<Pinger> ping) {
    ++pings_;
    ping.sender.tell(Pong{});
  }

  void on(Stop stop) {
    *stop.tally = {.pings = pings_, .messages = stop.pinger_messages + pings_ + 1};
    self_.stop();
  }

 private:
  tarry::Self<Ponger> self_;
  std::int64_t pings_ = 0;
};

/// Sends itself a message between a pong and the next ping, as the suite does and many ports do not.
class SavinaPinger {
 public:
  SavinaPinger(tarry::Self<SavinaPinger> self, tarry::Ref<Ponger<SavinaPinger>> ponger, int pings, Tally* tally)
      : self_{self}, ponger_{ponger}, pings_left_{pings}, tally_{tally} {}

  void on(Start) { on(Again{}); }

  void on(Again) {
    ++messages_;
    --pings_left_;
    ponger_.tell(Ping<SavinaPinger>{self_.ref()});
  }

  void on(Pong) {
    ++messages_;
    if (pings_left_ > 0) {
      self_.ref().tell(Again{});
    } else {
      ponger_.tell(Stop{messages_, tally_});
      self_.stop();
    }
  }

 private:
  tarry::Self<SavinaPinger> self_;
  tarry::Ref<Ponger<SavinaPinger>> ponger_;
  int pings_left_;
  std::int64_t messages_ = 0;
  Tally* tally_;
};

/// Answers a pong with the next ping.
class DirectPinger {
 public:
  DirectPinger(tarry::Self<DirectPinger> self, Finish finish)
      : self_{self.ref()}, ponger_{self.spawn<Ponger<DirectPinger>>()}, finish_{std::move(finish)} {}

  void on(Start) { ping(); }

  void on(Pong) {
    if (++pongs_ < workloads::pingpong::round_trips) {
      ping();
    } else {
      finish_(pongs_);
    }
  }

 private:
  void ping() { ponger_.tell(Ping<DirectPinger>{self_}); }

  tarry::Ref<DirectPinger> self_;
  tarry::Ref<Ponger<DirectPinger>> ponger_;
  int pongs_ = 0;
  Finish finish_;
};

}  // namespace

savina::Run savina::run(const PingPong& sizes, const tarry::Settings& settings) {
  Tally tally;
  const auto time = time_system(settings, [&](tarry::System& system) {
    const auto ponger = spawn_at<Ponger<SavinaPinger>>(system, sizes.placement, 1);
    spawn_at<SavinaPinger>(system, sizes.placement, 0, ponger, sizes.pings, &tally).tell(Start{});
    ponger.join();
  });
  check("pings", tally.pings, sizes.pings);
  check("messages", tally.messages, (std::int64_t{3} * sizes.pings) + 1);
  return {time, tally.messages, "message"};
}

driver::Sample run_pingpong(const tarry::Settings& settings) { return time_root<DirectPinger>(settings); }

}  // namespace bench
