// Ping-pong with many pings under way at once: the cost of a send when the receiver seldom runs dry.
#include <algorithm>
#include <cmath>

#include "programs/savina.hpp"
#include "programs/support.hpp"

namespace bench {
namespace {

class Pinger;

struct Ping {
  tarry::Ref<Pinger> sender;
};

struct Pong {};

struct Ponger {
  static void on(Ping ping);
};

class Pinger {
 public:
  Pinger(tarry::Self<Pinger> self, savina::StreamingPingPong sizes, Finish finish)
      : self_{self}, ponger_{spawn_at<Ponger>(self, sizes.placement, 1)}, sizes_{sizes}, finish_{std::move(finish)} {}

  void on(Start) {
    for (int ping = 0; ping < std::min(sizes_.window, sizes_.pings); ++ping) {
      ponger_.tell(Ping{self_.ref()});
    }
  }

  void on(Pong) {
    if (++pongs_ + sizes_.window <= sizes_.pings) {
      ponger_.tell(Ping{self_.ref()});
    } else if (pongs_ == sizes_.pings) {
      finish_(pongs_);
      self_.stop();
    }
  }

 private:
  tarry::Self<Pinger> self_;
  tarry::Ref<Ponger> ponger_;
  savina::StreamingPingPong sizes_;
  int pongs_ = 0;
  Finish finish_;
};

void Ponger::on(Ping ping) { ping.sender.tell(Pong{}); }

}  // namespace

savina::Run savina::run(const StreamingPingPong& sizes, const tarry::Settings& settings) {
  const auto [time, pongs] = time_system_of<Pinger>(settings, sizes.placement, sizes);
  check("pongs", std::llround(pongs), sizes.pings);
  return {time, std::int64_t{2} * sizes.pings, "message"};
}

}  // namespace bench
