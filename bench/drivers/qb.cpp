// The workloads on qb, whose actors stay on the core where they are placed by hand.
//
// Build with -O3 -DNDEBUG, logging off and LTO, and link jemalloc. It suits qb better over these
// workloads than glibc's allocator, tcmalloc or mimalloc.
//
// Skynet is left out. An actor's id has 16 bits on each core, and events run in order of arrival, so the tree grows
// breadth first and needs more live actors than there are ids.

#include <jemalloc/jemalloc.h>
#include <qb/actor.h>
#include <qb/main.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <utility>
#include <vector>

#include "protocol.hpp"
#include "tally.hpp"
#include "workloads.hpp"

// jemalloc keeps freed memory, so that the timed runs find their pages mapped by the warm-up.
const char* malloc_conf = "dirty_decay_ms:-1,oversize_threshold:0";

namespace {

using driver::Tally;
using workloads::chameneos::Colour;

struct Padding : qb::Event {};
struct Start : qb::Event {};
struct Begin : qb::Event {};
struct Work : qb::Event {};
struct Finish : qb::Event {};

template <class Tag, class Value>
struct Carrying : qb::Event {
  Value value;

  explicit Carrying(Value carried) : value(carried) {}
};

using Answer = Carrying<struct AnswerTag, double>;
using Item = Carrying<struct ItemTag, int>;
using Meet = Carrying<struct MeetTag, Colour>;
using Change = Carrying<struct ChangeTag, Colour>;

struct Token : qb::Event {
  int left;
  int sum;

  Token(int hops_left, int sum_so_far) : left(hops_left), sum(sum_so_far) {}
};

/// One run's actors: a leader, which receives Start, and the numbered members.
struct Cast {
  driver::Stopwatch stopwatch;
  qb::ActorId leader;
  std::vector<qb::ActorId> members;
};

/// An actor that handles `Events` alone: qb's five default subscriptions would slow spawning.
template <class Self, class... Events>
struct Handles : qb::Actor {
  Handles() : qb::Actor(qb::no_default_events) { (registerEvent<Events>(static_cast<Self&>(*this)), ...); }
};

/// An actor of the cast, which lives until one of them reports.
template <class Self, class... Events>
struct Member : Handles<Self, Events...> {
  Cast& cast;
  int index;
  Tally tally;

  Member(Cast* its_cast, int its_index) : cast(*its_cast), index(its_index) {
    this->template registerEvent<qb::KillEvent>(static_cast<qb::Actor&>(*this));
  }

  void report(double result) {
    cast.stopwatch.stop(result);
    this->template broadcast<qb::KillEvent>();
  }
};

/// Nothing outside qb can send to an actor, so the leader sends itself Start, which arrives once every core is up.
/// By default it then sends every member Begin, and reports the total of `Answers` answers.
template <class Self, int Answers, class... Events>
struct Leader : Member<Self, Start, Answer, Events...> {
  static constexpr int largest_burst = std::max(workloads::counting::increments, workloads::pi::items);
  int cold_buffers = 2;

  explicit Leader(Cast* its_cast) : Member<Self, Start, Answer, Events...>(its_cast, 0) {
    this->template push<Start>(this->id());
  }

  // A core swaps between two event buffers, which grow by copying and never shrink. Before the clock starts, both are
  // brought to the size that they would have in a program that has been running for a while.
  void on(const Start&) {
    if (cold_buffers-- > 0) {
      for (int i = 0; i < largest_burst; ++i) {
        this->template push<Padding>(this->id());
      }
      this->template push<Start>(this->id());
      return;
    }
    this->cast.stopwatch.start();
    static_cast<Self&>(*this).start();
  }

  void start() {
    for (const qb::ActorId member : this->cast.members) {
      this->template push<Begin>(member);
    }
  }

  void on(const Answer& answer) {
    if (this->tally.add(answer.value, Answers)) {
      this->report(this->tally.sum);
    }
  }
};

template <int Answers>
struct Sink : Leader<Sink<Answers>, Answers> {
  using Leader<Sink, Answers>::Leader;
};

struct Pinger : Leader<Pinger, 0, Work> {
  using Leader::Leader;
  using Leader::on;

  void start() { push<Work>(cast.members[0]); }

  void on(Work& pong) {
    if (++tally.count < workloads::pingpong::round_trips) {
      reply(pong);
    } else {
      report(tally.count);
    }
  }
};

struct Ponger : Member<Ponger, Work> {
  using Member::Member;

  void on(Work& ping) { reply(ping); }
};

struct RingStarter : Leader<RingStarter, 0> {
  using Leader::Leader;

  void start() { push<Token>(cast.members[0], workloads::ring::hops, 0); }
};

struct RingMember : Member<RingMember, Token> {
  using Member::Member;

  void on(const Token& token) {
    if (token.left > 0) {
      push<Token>(cast.members[(index + 1) % workloads::ring::actors], token.left - 1, token.sum + index);
    } else {
      report(token.sum);
    }
  }
};

struct Source : Leader<Source, workloads::forkjoin::actors> {
  using Leader::Leader;

  void start() {
    for (int pass = 0; pass < workloads::forkjoin::passes; ++pass) {
      for (const qb::ActorId member : cast.members) {
        push<Work>(member);
      }
    }
  }
};

struct Fork : Member<Fork, Work> {
  using Member::Member;

  void on(const Work&) {
    if (tally.add(workloads::trig(), workloads::forkjoin::passes)) {
      push<Answer>(cast.leader, tally.sum);
    }
  }
};

struct Producer : Leader<Producer, 1> {
  using Leader::Leader;

  void start() {
    auto counter = to(cast.members[0]);
    for (int i = 0; i < workloads::counting::increments; ++i) {
      counter.push<Work>();
    }
    counter.push<Finish>();
  }
};

struct Counter : Member<Counter, Work, Finish> {
  using Member::Member;

  void on(const Work&) { ++tally.count; }
  void on(const Finish&) { push<Answer>(cast.leader, tally.count); }
};

struct Child : Handles<Child, Work> {
  void on(const Work& work) {
    push<Answer>(work.getSource(), workloads::trig());
    kill();
  }
};

struct Creator : Member<Creator, Begin, Answer> {
  using Member::Member;

  void on(const Begin&) {
    for (int i = 0; i < workloads::create::outstanding; ++i) {
      spawn_child();
    }
  }

  void on(const Answer& answer) {
    if (tally.add(answer.value, workloads::create::children)) {
      push<Answer>(cast.leader, tally.sum);
    } else if (tally.count + workloads::create::outstanding <= workloads::create::children) {
      spawn_child();
    }
  }

  void spawn_child() { push<Work>(addRefActor<Child>().id()); }
};

struct BigMember : Member<BigMember, Begin, Work, Item> {
  using Member::Member;

  workloads::Lcg random{static_cast<std::uint32_t>(index)};

  void on(const Begin&) { ping(); }
  void on(const Work& ping) { push<Item>(ping.getSource(), index); }

  void on(const Item& pong) {
    if (tally.add(pong.value, workloads::big::pings)) {
      push<Answer>(cast.leader, tally.sum);
    } else {
      ping();
    }
  }

  void ping() { push<Work>(cast.members[random.below(workloads::big::actors)]); }
};

struct Mall : Leader<Mall, workloads::chameneos::creatures, Meet> {
  using Leader::Leader;
  using Leader::on;

  qb::ActorId waiting;
  int meetings = 0;

  void on(Meet& meet) {
    if (meetings == workloads::chameneos::meetings) {
      push<Finish>(meet.getSource());
    } else if (!waiting.is_valid()) {
      waiting = meet.getSource();
    } else {
      ++meetings;
      forward(std::exchange(waiting, {}), meet);
    }
  }
};

struct Creature : Member<Creature, Begin, Meet, Change, Finish> {
  using Member::Member;

  Colour colour = workloads::chameneos::first_colour(index);

  void on(const Begin&) { push<Meet>(cast.leader, colour); }

  void on(const Meet& meet) {
    const Colour next = workloads::chameneos::complement(colour, meet.value);
    push<Change>(meet.getSource(), next);
    take(next);
  }

  void on(const Change& change) { take(change.value); }
  void on(const Finish&) { push<Answer>(cast.leader, tally.count); }

  void take(Colour next) {
    colour = next;
    ++tally.count;
    push<Meet>(cast.leader, colour);
  }
};

struct Adder : Leader<Adder, workloads::pi::items> {
  using Leader::Leader;

  void start() {
    for (int item = 0; item < workloads::pi::items; ++item) {
      push<Item>(cast.members[item % workloads::pi::actors], item);
    }
  }
};

struct Summer : Member<Summer, Item> {
  using Member::Member;

  void on(const Item& item) { push<Answer>(cast.leader, workloads::pi::leibniz(item.value)); }
};

/// The leader is on core 0, with this share of the members. The rest are on core 1.
struct Placement {
  std::string_view form;
  double share;
};

constexpr Placement together{"1w", 1};
constexpr Placement halves{"2w", 0.5};
constexpr Placement split{"2w-split", 0};

template <class LeaderActor, class MemberActor>
driver::Sample run(int members, Placement placement) {
  Cast cast;
  qb::Main engine;
  cast.leader = engine.core(0).addActor<LeaderActor>(&cast);
  for (int i = 0; i < members; ++i) {
    const qb::CoreId core = i < placement.share * members ? 0 : 1;
    cast.members.push_back(engine.core(core).addActor<MemberActor>(&cast, int{i}));
  }
  for (const qb::CoreId core : engine.usedCoreSet()) {
    engine.core(core).setAffinity({core});
  }
  engine.start();
  engine.join();
  return cast.stopwatch.wait();
}

template <class LeaderActor, class MemberActor>
void offer(std::vector<driver::Form>& forms, const workloads::Workload& workload, int members,
           std::initializer_list<Placement> placements) {
  for (const Placement placement : placements) {
    forms.push_back({workload, placement.form, [=] { return run<LeaderActor, MemberActor>(members, placement); }});
  }
}

struct Slots {
  driver::PolledSlot request;
  driver::PolledSlot answer;
  std::atomic<bool> closed{false};
};

/// Nothing outside qb can send to an actor, so this one polls for requests on every pass of its core's loop.
struct Server : Handles<Server, Item>, qb::ICallback {
  Slots& slots;

  explicit Server(Slots* its_slots) : slots(*its_slots) { registerCallback(*this); }

  void on(const qb::LoopEvent&) override {
    if (const int number = slots.request.try_take(); number >= 0) {
      push<Item>(id(), number);
    } else if (slots.closed) {
      kill();
    }
  }

  void on(const Item& item) { slots.answer.put(item.value + 1); }
};

driver::Latency serve(const driver::Load& load) {
  Slots slots;
  qb::Main engine;
  engine.core(0).addActor<Server>(&slots);
  engine.start();
  const driver::Latency latency = driver::measure(load, [&](int number) {
    slots.request.put(number);
    return slots.answer.take();
  });
  slots.closed = true;
  engine.join();
  return latency;
}

}  // namespace

int main(int argc, char** argv) {
  using namespace workloads;
  std::vector<driver::Form> forms;
  offer<Pinger, Ponger>(forms, pingpong::workload, 1, {together, split});
  offer<RingStarter, RingMember>(forms, ring::workload, ring::actors, {together, halves});
  offer<Source, Fork>(forms, forkjoin::workload, forkjoin::actors, {together, halves, split});
  offer<Producer, Counter>(forms, counting::workload, 1, {together, split});
  offer<Sink<create::creators>, Creator>(forms, create::workload, create::creators, {together, halves});
  offer<Sink<big::actors>, BigMember>(forms, big::workload, big::actors, {together, halves});
  offer<Mall, Creature>(forms, chameneos::workload, chameneos::creatures, {together, halves, split});
  offer<Adder, Summer>(forms, pi::workload, pi::actors, {together, halves, split});
  return driver::main(argc, argv, "qb", QB_VERSION, forms, {{"1w-polled", serve}});
}
