#include "model/costs.hpp"
#include "programs/support.hpp"

namespace bench::model {
namespace {

class Publisher;

struct Price {
  int round;
};

struct Heard {
  int prices;
};

class Subscriber {
 public:
  Subscriber(tarry::Ref<Publisher> publisher, int rounds) : publisher_{publisher}, rounds_{rounds} {}

  void on(Price price);

 private:
  tarry::Ref<Publisher> publisher_;
  int rounds_;
  int prices_ = 0;
};

class Publisher {
 public:
  Publisher(tarry::Self<Publisher> self, int subscribers, int rounds, Finish finish)
      : self_{self.ref()}, rounds_{rounds}, total_{subscribers}, finish_{std::move(finish)} {
    for (int index = 0; index < subscribers; ++index) {
      prices_.subscribe(self.spawn<Subscriber>(self_, rounds));
    }
  }

  void on(Start) {
    prices_.publish(Price{++round_});
    if (round_ < rounds_) {
      self_.tell(Start{});
    }
  }

  void on(Heard heard) {
    if (total_.add(heard.prices)) {
      finish_(total_.sum());
    }
  }

 private:
  tarry::Ref<Publisher> self_;
  tarry::Topic<Price> prices_;
  int round_ = 0;
  int rounds_;
  Total total_;
  Finish finish_;
};

void Subscriber::on(Price price) {
  ++prices_;
  if (price.round == rounds_) {
    publisher_.tell(Heard{prices_});
  }
}

}  // namespace

double publish(int subscribers, int rounds) {
  return cost_of_each("prices heard", time_root<Publisher>({}, subscribers, rounds), subscribers * rounds);
}

}  // namespace bench::model
