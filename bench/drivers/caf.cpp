// The workloads on CAF 0.17, as event-based actors on its work-stealing scheduler.

#include <caf/all.hpp>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "protocol.hpp"
#include "tally.hpp"
#include "workloads.hpp"

namespace {

using driver::Tally;
using workloads::chameneos::Colour;

/// The state that an actor's handlers share. What only one handler needs, it captures.
struct State {
  int count = 0;
  Colour colour{};
  workloads::Lcg random;
};

using Self = caf::event_based_actor;
using Stateful = caf::stateful_actor<State>;

// An answer is a bare double. CAF tries handlers in order, so each behaviour lists its busiest first.
using Start = caf::atom_constant<caf::atom("start")>;
using Work = caf::atom_constant<caf::atom("work")>;
using Finish = caf::atom_constant<caf::atom("finish")>;

/// One run's actors: a leader, which receives Start, and the numbered members.
struct Cast {
  driver::Stopwatch stopwatch;
  caf::actor leader;
  std::vector<caf::actor> members;

  [[nodiscard]] const caf::actor& member(int index) const { return members[static_cast<std::size_t>(index)]; }
};

/// The handler of a leader that reports the total of its answers.
auto report_total(Cast* cast, int answers) {
  return [=, tally = Tally{}](double answer) mutable {
    if (tally.add(answer, answers)) {
      cast->stopwatch.stop(tally.sum);
    }
  };
}

/// The handler of a leader that passes Start on to every member.
auto start_members(Self* self, Cast* cast) {
  return [=](Start) {
    for (const caf::actor& member : cast->members) {
      self->send(member, Start::value);
    }
  };
}

caf::behavior sink(Self* self, Cast* cast) {
  return {report_total(cast, static_cast<int>(cast->members.size())), start_members(self, cast)};
}

caf::behavior pinger(Self* self, Cast* cast) {
  const auto ping = [=] { self->send(cast->member(0), Work::value); };
  return {[=, pongs = 0](Work) mutable {
            if (++pongs < workloads::pingpong::round_trips) {
              ping();
            } else {
              cast->stopwatch.stop(pongs);
            }
          },
          [=](Start) { ping(); }};
}

caf::behavior ponger(Stateful* self, Cast* cast, int /*index*/) {
  return {[=](Work) { self->send(cast->leader, Work::value); }};
}

void request_next(Self* self, Cast* cast, int number) {
  self->request(cast->member(0), std::chrono::seconds{30}, number).then([=](int next) {
    if (next < workloads::request::requests) {
      request_next(self, cast, next);
    } else {
      cast->stopwatch.stop(next);
    }
  });
}

caf::behavior asker(Self* self, Cast* cast) {
  return {[=](Start) { request_next(self, cast, 0); }};
}

caf::behavior successor(Stateful* /*self*/, Cast* /*cast*/, int /*index*/) {
  return {[](int number) { return number + 1; }};
}

caf::behavior ring_starter(Self* self, Cast* cast) {
  return {[=](Start) { self->send(cast->member(0), workloads::ring::hops, 0); }};
}

caf::behavior ring_member(Stateful* self, Cast* cast, int index) {
  return {[=](int left, int sum) {
    if (left > 0) {
      self->send(cast->member((index + 1) % workloads::ring::actors), left - 1, sum + index);
    } else {
      cast->stopwatch.stop(sum);
    }
  }};
}

caf::behavior source(Self* self, Cast* cast) {
  return {report_total(cast, workloads::forkjoin::actors), [=](Start) {
            for (int pass = 0; pass < workloads::forkjoin::passes; ++pass) {
              for (const caf::actor& member : cast->members) {
                self->send(member, Work::value);
              }
            }
          }};
}

caf::behavior fork_member(Stateful* self, Cast* cast, int /*index*/) {
  return {[=, tally = Tally{}](Work) mutable {
    if (tally.add(workloads::trig(), workloads::forkjoin::passes)) {
      self->send(cast->leader, tally.sum);
    }
  }};
}

caf::behavior producer(Self* self, Cast* cast) {
  return {report_total(cast, 1), [=](Start) {
            for (int i = 0; i < workloads::counting::increments; ++i) {
              self->send(cast->member(0), Work::value);
            }
            self->send(cast->member(0), Finish::value);
          }};
}

caf::behavior counter(Stateful* self, Cast* cast, int /*index*/) {
  return {[=](Work) { ++self->state.count; },
          [=](Finish) { self->send(cast->leader, static_cast<double>(self->state.count)); }};
}

// A child stops when the last reference to it is dropped, which is after its one message.
caf::behavior child() {
  return {[](Work) { return workloads::trig(); }};
}

caf::behavior creator(Stateful* self, Cast* cast, int /*index*/) {
  const auto spawn_child = [=] { self->send(self->spawn<caf::lazy_init>(child), Work::value); };
  return {[=, tally = Tally{}](double answer) mutable {
            if (tally.add(answer, workloads::create::children)) {
              self->send(cast->leader, tally.sum);
            } else if (tally.count + workloads::create::outstanding <= workloads::create::children) {
              spawn_child();
            }
          },
          [=](Start) {
            for (int i = 0; i < workloads::create::outstanding; ++i) {
              spawn_child();
            }
          }};
}

caf::behavior skynet_node(Self* self, const caf::actor& parent) {
  const auto finish = [=](double sum) {
    self->send(parent, sum);
    self->quit();
  };
  return {[=](int first, int size) {
            if (size == 1) {
              finish(first);
              return;
            }
            const int part = size / workloads::skynet::fan_out;
            for (int i = 0; i < workloads::skynet::fan_out; ++i) {
              self->send(self->spawn<caf::lazy_init>(skynet_node, caf::actor{self}), first + i * part, part);
            }
          },
          [=, tally = Tally{}](double answer) mutable {
            if (tally.add(answer, workloads::skynet::fan_out)) {
              finish(tally.sum);
            }
          }};
}

caf::behavior skynet_starter(Self* self, Cast* cast) {
  return {report_total(cast, 1),
          [=](Start) { self->send(self->spawn(skynet_node, cast->leader), 0, workloads::skynet::leaves); }};
}

caf::behavior big_member(Stateful* self, Cast* cast, int index) {
  self->state.random = workloads::Lcg(static_cast<std::uint32_t>(index));
  const auto ping = [=] {
    self->send(cast->member(self->state.random.below(workloads::big::actors)), Work::value, index);
  };
  return {[=](Work, int from) { self->send(cast->member(from), index); },
          [=, tally = Tally{}](int from) mutable {
            if (tally.add(from, workloads::big::pings)) {
              self->send(cast->leader, tally.sum);
            } else {
              ping();
            }
          },
          [=](Start) { ping(); }};
}

// Meet is (creature, colour) and Change is (colour). A colour travels as its number, a type that CAF already knows.
caf::behavior mall(Self* self, Cast* cast) {
  constexpr int nobody = -1;
  return {[=, waiting = nobody, meetings = 0](int sender, std::uint8_t colour) mutable {
            if (meetings == workloads::chameneos::meetings) {
              self->send(cast->member(sender), Finish::value);
            } else if (waiting == nobody) {
              waiting = sender;
            } else {
              ++meetings;
              self->send(cast->member(std::exchange(waiting, nobody)), sender, colour);
            }
          },
          report_total(cast, workloads::chameneos::creatures), start_members(self, cast)};
}

caf::behavior creature(Stateful* self, Cast* cast, int index) {
  const auto meet_as = [=](Colour colour) {
    self->state.colour = colour;
    self->send(cast->leader, index, static_cast<std::uint8_t>(colour));
  };
  return {[=](int partner, std::uint8_t colour) {
            const Colour next = workloads::chameneos::complement(self->state.colour, Colour{colour});
            self->send(cast->member(partner), static_cast<std::uint8_t>(next));
            ++self->state.count;
            meet_as(next);
          },
          [=](std::uint8_t colour) {
            ++self->state.count;
            meet_as(Colour{colour});
          },
          [=](Start) { meet_as(workloads::chameneos::first_colour(index)); },
          [=](Finish) { self->send(cast->leader, static_cast<double>(self->state.count)); }};
}

caf::behavior adder(Self* self, Cast* cast) {
  return {report_total(cast, workloads::pi::items), [=](Start) {
            for (int item = 0; item < workloads::pi::items; ++item) {
              self->send(cast->member(item % workloads::pi::actors), item);
            }
          }};
}

caf::behavior summer(Stateful* self, Cast* cast, int /*index*/) {
  return {[=](int item) { self->send(cast->leader, workloads::pi::leibniz(item)); }};
}

using Leader = caf::behavior (*)(Self*, Cast*);
using Member = caf::behavior (*)(Stateful*, Cast*, int);

driver::Sample run(int workers, Leader leader, Member member, int members) {
  caf::actor_system_config config;
  config.set("scheduler.max-threads", workers);
  caf::actor_system system(config);

  Cast cast;
  for (int i = 0; i < members; ++i) {
    cast.members.push_back(system.spawn(member, &cast, i));
  }
  cast.leader = system.spawn(leader, &cast);

  cast.stopwatch.start();
  caf::anon_send(cast.leader, Start::value);
  const driver::Sample sample = cast.stopwatch.wait();

  caf::anon_send_exit(cast.leader, caf::exit_reason::user_shutdown);
  for (const caf::actor& actor : cast.members) {
    caf::anon_send_exit(actor, caf::exit_reason::user_shutdown);
  }
  system.await_all_actors_done();
  return sample;
}

driver::Latency serve(const driver::Load& load) {
  caf::actor_system_config config;
  config.set("scheduler.max-threads", 1);
  caf::actor_system system(config);
  const caf::actor server = system.spawn([] { return caf::behavior{[](int number) { return number + 1; }}; });
  const caf::scoped_actor caller{system};
  return driver::measure(load, [&](int number) {
    int answer = -1;
    caller->request(server, caf::infinite, number).receive([&](int next) { answer = next; }, [](const caf::error&) {});
    return answer;
  });
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<driver::Form> forms;
  const auto offer = [&](const workloads::Workload& workload, Leader leader, Member member, int members) {
    forms.push_back({workload, "1w", [=] { return run(1, leader, member, members); }});
    forms.push_back({workload, "2w", [=] { return run(2, leader, member, members); }});
  };
  offer(workloads::pingpong::workload, pinger, ponger, 1);
  offer(workloads::request::workload, asker, successor, 1);
  offer(workloads::ring::workload, ring_starter, ring_member, workloads::ring::actors);
  offer(workloads::forkjoin::workload, source, fork_member, workloads::forkjoin::actors);
  offer(workloads::counting::workload, producer, counter, 1);
  offer(workloads::create::workload, sink, creator, workloads::create::creators);
  offer(workloads::skynet::workload, skynet_starter, nullptr, 0);
  offer(workloads::big::workload, sink, big_member, workloads::big::actors);
  offer(workloads::chameneos::workload, mall, creature, workloads::chameneos::creatures);
  offer(workloads::pi::workload, adder, summer, workloads::pi::actors);

  const std::string version = std::to_string(CAF_MAJOR_VERSION) + '.' + std::to_string(CAF_MINOR_VERSION) + '.' +
                              std::to_string(CAF_PATCH_VERSION);
  return driver::main(argc, argv, "CAF", version, forms, {{"1w", serve}});
}
