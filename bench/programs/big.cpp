// Every actor pings others at random: many senders and many receivers at once.
#include <cmath>
#include <memory>

#include "programs/savina.hpp"
#include "programs/support.hpp"
#include "programs/workloads.hpp"

namespace bench {
namespace {

class Node;

/// Everybody shares one list.
struct Nodes {
  std::shared_ptr<const std::vector<tarry::Ref<Node>>> all;
};

/// Asks for the first ping. Savina spells it as a pong from actor -1.
struct Begin {};

struct Ping {
  int sender;
};

struct Pong {
  int sender;
};

struct Done {
  std::int64_t sum_of_targets;
};

struct Exit {};

struct Tally {
  std::int64_t pings_received = 0;
  std::int64_t unexpected_pongs = 0;
};

class Sink {
 public:
  Sink(tarry::Self<Sink> self, int nodes, Finish finish) : self_{self}, total_{nodes}, finish_{std::move(finish)} {}

  void on(Nodes nodes) { nodes_ = std::move(nodes); }
  void on(Start);
  void on(Done done);

 private:
  tarry::Self<Sink> self_;
  Nodes nodes_;
  Total total_;
  Finish finish_;
};

class Node {
 public:
  Node(tarry::Self<Node> self, int index, int pings, tarry::Ref<Sink> sink, Tally* result)
      : index_{index},
        pings_left_{pings},
        random_{static_cast<std::uint32_t>(index)},
        self_{self},
        sink_{sink},
        result_{result} {}

  void on(Nodes nodes) { nodes_ = std::move(nodes); }

  void on(Begin) { ping_or_report(); }

  void on(Ping ping) {
    ++tally_.pings_received;
    node(ping.sender).tell(Pong{index_});
  }

  void on(Pong pong) {
    if (pong.sender != target_) {
      ++tally_.unexpected_pongs;
    }
    sum_of_targets_ += pong.sender;
    ping_or_report();
  }

  void on(Exit) {
    *result_ = tally_;
    self_.stop();
  }

 private:
  [[nodiscard]] tarry::Ref<Node> node(int index) const { return (*nodes_.all)[static_cast<std::size_t>(index)]; }

  // The peers' drivers know the count at compile time, and so need no division.
  int draw_target() {
    const auto count = static_cast<int>(nodes_.all->size());
    return count == workloads::big::actors ? random_.below(workloads::big::actors) : random_.below(count);
  }

  void ping_or_report() {
    if (pings_left_-- > 0) {
      target_ = draw_target();
      node(target_).tell(Ping{index_});
    } else {
      sink_.tell(Done{sum_of_targets_});
    }
  }

  int index_;
  int pings_left_;
  int target_ = -1;
  workloads::Lcg random_;
  std::int64_t sum_of_targets_ = 0;
  Tally tally_;
  Nodes nodes_;
  tarry::Self<Node> self_;
  tarry::Ref<Sink> sink_;
  Tally* result_;
};

void Sink::on(Start) { tell_all(*nodes_.all, Begin{}); }

void Sink::on(Done done) {
  if (total_.add(static_cast<double>(done.sum_of_targets))) {
    finish_(total_.sum());
    tell_all(*nodes_.all, Exit{});
    self_.stop();
  }
}

struct Cast {
  tarry::Ref<Sink> sink;
  Nodes nodes;
};

// Spawns a node for each tally, and introduces them all.
Cast spawn_cast(tarry::System& system, Placement placement, int pings, std::vector<Tally>& tallies,
                const Finish& finish) {
  const int count = static_cast<int>(tallies.size());
  const auto sink = system.spawn<Sink>(count, finish);
  const Nodes nodes{std::make_shared<std::vector<tarry::Ref<Node>>>(make_each(count, [&](int index) {
    return spawn_at<Node>(system, placement, index, index, pings, sink, &tallies[static_cast<std::size_t>(index)]);
  }))};
  sink.tell(nodes);
  tell_all(*nodes.all, nodes);
  return {sink, nodes};
}

}  // namespace

std::vector<std::int64_t> savina::Big::expected_pings() const {
  std::vector<std::int64_t> received(static_cast<std::size_t>(actors));
  for (int sender = 0; sender < actors; ++sender) {
    workloads::Lcg random{static_cast<std::uint32_t>(sender)};
    for (int ping = 0; ping < pings; ++ping) {
      ++received[static_cast<std::size_t>(random.below(actors))];
    }
  }
  return received;
}

savina::Run savina::run(const Big& sizes, const tarry::Settings& settings) {
  std::vector<Tally> tallies(static_cast<std::size_t>(sizes.actors));
  std::int64_t sum_of_targets = 0;
  const auto time = time_system(settings, [&](tarry::System& system) {
    const Cast cast = spawn_cast(system, sizes.placement, sizes.pings, tallies,
                                 [&](double sum) { sum_of_targets = std::llround(sum); });
    tell_all(*cast.nodes.all, Begin{});
    cast.sink.join();
  });

  const std::vector<std::int64_t> expected = sizes.expected_pings();
  std::int64_t expected_sum = 0;
  for (std::size_t index = 0; index < tallies.size(); ++index) {
    check("pings received by an actor", tallies[index].pings_received, expected[index]);
    check("unexpected pongs", tallies[index].unexpected_pongs, 0);
    expected_sum += static_cast<std::int64_t>(index) * expected[index];
  }
  check("sum of the targets", sum_of_targets, expected_sum);
  return {time, std::int64_t{2} * sizes.actors * sizes.pings, "message"};
}

driver::Sample run_big(const tarry::Settings& settings) {
  std::vector<Tally> tallies(workloads::big::actors);
  return time_workload(settings, Start{}, [&](tarry::System& system, const Finish& finish) {
    return spawn_cast(system, Placement::free, workloads::big::pings, tallies, finish).sink;
  });
}

}  // namespace bench
