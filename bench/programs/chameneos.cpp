// Creatures meet in pairs through one mall: many senders contend for one mailbox.
#include <cmath>
#include <optional>

#include "programs/savina.hpp"
#include "programs/support.hpp"
#include "programs/workloads.hpp"

namespace bench {
namespace {

using workloads::chameneos::Colour;

class Creature;

/// Sends a creature to the mall for the first time. In Savina, being created does.
struct Begin {};

struct Meet {
  Colour colour;
  tarry::Ref<Creature> sender;
};

struct Change {
  Colour colour;
};

struct Exit {};

struct Count {
  int meetings;
};

class Mall {
 public:
  Mall(tarry::Self<Mall> self, int creatures, int meetings, Finish finish);

  void on(Start);
  void on(Meet meet);

  void on(Count count) {
    if (total_.add(count.meetings)) {
      finish_(total_.sum());
      self_.stop();
    }
  }

 private:
  tarry::Self<Mall> self_;
  std::optional<tarry::Ref<Creature>> waiting_;
  int meetings_left_;
  std::vector<tarry::Ref<Creature>> creatures_;
  Total total_;
  Finish finish_;
};

class Creature {
 public:
  Creature(tarry::Self<Creature> self, tarry::Ref<Mall> mall, Colour colour)
      : self_{self}, mall_{mall}, colour_{colour} {}

  void on(Begin) { go_to_mall(); }

  void on(Meet partner) {
    const Change change{workloads::chameneos::complement(colour_, partner.colour)};
    partner.sender.tell(change);
    on(change);
  }

  void on(Change change) {
    colour_ = change.colour;
    ++meetings_;
    go_to_mall();
  }

  void on(Exit) {
    mall_.tell(Count{meetings_});
    self_.stop();
  }

 private:
  void go_to_mall() { mall_.tell(Meet{colour_, self_.ref()}); }

  tarry::Self<Creature> self_;
  tarry::Ref<Mall> mall_;
  Colour colour_;
  int meetings_ = 0;
};

Mall::Mall(tarry::Self<Mall> self, int creatures, int meetings, Finish finish)
    : self_{self}, meetings_left_{meetings}, total_{creatures}, finish_{std::move(finish)} {
  creatures_ = make_each(creatures, [&](int index) {
    return self.spawn<Creature>(self.ref(), workloads::chameneos::first_colour(index));
  });
}

void Mall::on(Start) { tell_all(creatures_, Begin{}); }

void Mall::on(Meet meet) {
  if (meetings_left_ == 0) {
    meet.sender.tell(Exit{});
  } else if (waiting_) {
    waiting_->tell(meet);
    waiting_.reset();
    --meetings_left_;
  } else {
    waiting_ = meet.sender;
  }
}

}  // namespace

savina::Run savina::run(const Chameneos& sizes, const tarry::Settings& settings) {
  const auto [time, meetings] = time_system_of<Mall>(settings, Placement::free, sizes.creatures, sizes.meetings);
  check("meetings counted by the creatures", std::llround(meetings), std::int64_t{2} * sizes.meetings);
  return {time, std::int64_t{4} * sizes.meetings, "message"};
}

driver::Sample run_chameneos(const tarry::Settings& settings) {
  return time_root<Mall>(settings, workloads::chameneos::creatures, workloads::chameneos::meetings);
}

}  // namespace bench
