// The workloads on Verona-rt, where an actor is a cown and a message is a `when` on it.
//
// Build with -O3 -DNDEBUG -mcx16 and LTO against the snmalloc that Verona-rt pins, and define VERONA_VERSION as a
// string: it has no version of its own. Messages point to the fixed cast rather than own it, which saves counting
// references.

#include <cpp/when.h>

#include <cstddef>
#include <thread>
#include <utility>
#include <vector>

#include "protocol.hpp"
#include "tally.hpp"
#include "workloads.hpp"

namespace {

using driver::Tally;
using verona::cpp::cown_ptr;
using verona::cpp::make_cown;
using verona::cpp::when;

template <class State>
std::vector<cown_ptr<State>> make_cowns(int count) {
  std::vector<cown_ptr<State>> cowns;
  for (int i = 0; i < count; ++i) {
    cowns.push_back(make_cown<State>());
  }
  return cowns;
}

struct Stateless {};

/// What every workload has: the actor that receives Start and reports.
struct Cast {
  driver::Stopwatch stopwatch;
  cown_ptr<Tally> leader = make_cown<Tally>();

  /// Sends the leader one of the answers whose total it reports.
  template <int Expected>
  void answer(double value) {
    when(leader) << [this, value](auto tally) {
      if (tally->add(value, Expected)) {
        stopwatch.stop(tally->sum);
      }
    };
  }
};

struct PingPong : Cast {
  cown_ptr<Stateless> ponger = make_cown<Stateless>();

  void start() {
    when(ponger) << [this](auto) { pong(); };
  }

  void pong() {
    when(leader) << [this](auto pinger) {
      if (++pinger->count < workloads::pingpong::round_trips) {
        start();
      } else {
        stopwatch.stop(pinger->count);
      }
    };
  }
};

struct Ring : Cast {
  std::vector<cown_ptr<Stateless>> actors = make_cowns<Stateless>(workloads::ring::actors);

  void start() { token(0, workloads::ring::hops, 0); }

  void token(int to, int left, int sum) {
    when(actors[to]) << [this, to, left, sum](auto) {
      if (left > 0) {
        token((to + 1) % workloads::ring::actors, left - 1, sum + to);
      } else {
        stopwatch.stop(sum);
      }
    };
  }
};

struct ForkJoin : Cast {
  std::vector<cown_ptr<Tally>> actors = make_cowns<Tally>(workloads::forkjoin::actors);

  void start() {
    for (int pass = 0; pass < workloads::forkjoin::passes; ++pass) {
      for (auto& actor : actors) {
        when(actor) << [this](auto tally) {
          if (tally->add(workloads::trig(), workloads::forkjoin::passes)) {
            answer<workloads::forkjoin::actors>(tally->sum);
          }
        };
      }
    }
  }
};

struct Counting : Cast {
  cown_ptr<int> counter = make_cown<int>(0);

  void start() {
    for (int i = 0; i < workloads::counting::increments; ++i) {
      when(counter) << [](auto count) { ++*count; };
    }
    when(counter) << [this](auto count) { answer<1>(*count); };
  }
};

struct Create : Cast {
  std::vector<cown_ptr<Tally>> creators = make_cowns<Tally>(workloads::create::creators);

  void start() {
    for (auto& creator : creators) {
      when(creator) << [this, &creator](auto) {
        for (int i = 0; i < workloads::create::outstanding; ++i) {
          spawn_child(creator);
        }
      };
    }
  }

  void spawn_child(cown_ptr<Tally>& creator) {
    when(make_cown<Stateless>()) << [this, &creator](auto) {
      when(creator) << [this, &creator, value = workloads::trig()](auto tally) {
        if (tally->add(value, workloads::create::children)) {
          answer<workloads::create::creators>(tally->sum);
        } else if (tally->count + workloads::create::outstanding <= workloads::create::children) {
          spawn_child(creator);
        }
      };
    };
  }
};

struct Skynet : Cast {
  struct Node {
    cown_ptr<Node> parent;
    Tally tally;

    explicit Node(cown_ptr<Node> creator) : parent(std::move(creator)) {}
  };

  void start() { count({}, 0, workloads::skynet::leaves); }

  void count(const cown_ptr<Node>& parent, int first, int size) {
    when(make_cown<Node>(parent)) << [this, first, size](auto node) {
      if (size == 1) {
        finish(*node, first);
        return;
      }
      const int part = size / workloads::skynet::fan_out;
      for (int i = 0; i < workloads::skynet::fan_out; ++i) {
        count(node.cown(), first + i * part, part);
      }
    };
  }

  void finish(Node& node, double sum) {
    if (!node.parent) {
      stopwatch.stop(sum);
      return;
    }
    when(std::move(node.parent)) << [this, sum](auto parent) {
      if (parent->tally.add(sum, workloads::skynet::fan_out)) {
        finish(*parent, parent->tally.sum);
      }
    };
  }
};

struct Big : Cast {
  struct Member {
    workloads::Lcg random;
    Tally tally;
  };

  std::vector<cown_ptr<Member>> actors = make_cowns<Member>(workloads::big::actors);

  void start() {
    for (int i = 0; i < workloads::big::actors; ++i) {
      when(actors[i]) << [this, i](auto member) {
        member->random = workloads::Lcg(i);
        ping(i, *member);
      };
    }
  }

  void ping(int from, Member& member) {
    const int to = member.random.below(workloads::big::actors);
    when(actors[to]) << [this, from, to](auto) { pong(to, from); };
  }

  void pong(int from, int to) {
    when(actors[to]) << [this, from, to](auto member) {
      if (member->tally.add(from, workloads::big::pings)) {
        answer<workloads::big::actors>(member->tally.sum);
      } else {
        ping(to, *member);
      }
    };
  }
};

struct Chameneos : Cast {
  using Colour = workloads::chameneos::Colour;

  struct Creature {
    Colour colour{};
    int meetings = 0;
  };

  struct Mall {
    cown_ptr<Creature>* waiting = nullptr;
    int meetings = 0;
  };

  std::vector<cown_ptr<Creature>> creatures = make_cowns<Creature>(workloads::chameneos::creatures);
  cown_ptr<Mall> mall = make_cown<Mall>();

  void start() {
    for (int i = 0; i < workloads::chameneos::creatures; ++i) {
      when(creatures[i]) << [this, i](auto creature) {
        creature->colour = workloads::chameneos::first_colour(i);
        meet(creatures[i], creature->colour);
      };
    }
  }

  void meet(cown_ptr<Creature>& sender, Colour colour) {
    when(mall) << [this, &sender, colour](auto state) {
      if (state->meetings == workloads::chameneos::meetings) {
        when(sender) << [this](auto creature) { answer<workloads::chameneos::creatures>(creature->meetings); };
      } else if (state->waiting == nullptr) {
        state->waiting = &sender;
      } else {
        ++state->meetings;
        forward(*std::exchange(state->waiting, nullptr), sender, colour);
      }
    };
  }

  void forward(cown_ptr<Creature>& to, cown_ptr<Creature>& partner, Colour colour) {
    when(to) << [this, &to, &partner, colour](auto creature) {
      const Colour next = workloads::chameneos::complement(creature->colour, colour);
      when(partner) << [this, &partner, next](auto other) { change(partner, *other, next); };
      change(to, *creature, next);
    };
  }

  void change(cown_ptr<Creature>& self, Creature& creature, Colour colour) {
    creature.colour = colour;
    ++creature.meetings;
    meet(self, colour);
  }
};

struct Pi : Cast {
  std::vector<cown_ptr<Stateless>> actors = make_cowns<Stateless>(workloads::pi::actors);

  void start() {
    for (int item = 0; item < workloads::pi::items; ++item) {
      when(actors[item % workloads::pi::actors])
          << [this, item](auto) { answer<workloads::pi::items>(workloads::pi::leibniz(item)); };
    }
  }
};

template <class Workload>
driver::Sample run(std::size_t workers) {
  auto& scheduler = verona::rt::Scheduler::get();
  scheduler.init(workers);
  Workload cast;
  // The workers start inside run(), so the clock must start on one of them.
  when(cast.leader) << [&cast](auto) {
    cast.stopwatch.start();
    cast.start();
  };
  scheduler.run();
  return cast.stopwatch.wait();
}

template <class Workload>
void offer(std::vector<driver::Form>& forms, const workloads::Workload& workload) {
  forms.push_back({workload, "1w", [] { return run<Workload>(1); }});
  forms.push_back({workload, "2w", [] { return run<Workload>(2); }});
}

// The scheduler runs on a thread of its own, and stays up for as long as it is told to expect events from outside.
driver::Latency serve(const driver::Load& load) {
  using verona::rt::Scheduler;
  driver::PolledSlot answer;
  Scheduler::get().init(1);
  cown_ptr<Stateless> server = make_cown<Stateless>();
  when(server) << [&](auto) {
    Scheduler::add_external_event_source();
    answer.put(0);
  };
  const std::jthread runner{[] { Scheduler::get().run(); }};
  answer.take();
  const driver::Latency latency = driver::measure(load, [&](int number) {
    when(server) << [&answer, number](auto) { answer.put(number + 1); };
    return answer.take();
  });
  when(std::move(server)) << [](auto) { Scheduler::remove_external_event_source(); };
  return latency;
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<driver::Form> forms;
  offer<PingPong>(forms, workloads::pingpong::workload);
  offer<Ring>(forms, workloads::ring::workload);
  offer<ForkJoin>(forms, workloads::forkjoin::workload);
  offer<Counting>(forms, workloads::counting::workload);
  offer<Create>(forms, workloads::create::workload);
  offer<Skynet>(forms, workloads::skynet::workload);
  offer<Big>(forms, workloads::big::workload);
  offer<Chameneos>(forms, workloads::chameneos::workload);
  offer<Pi>(forms, workloads::pi::workload);
  return driver::main(argc, argv, "Verona-rt", VERONA_VERSION, forms, {{"1w-polled", serve}});
}
