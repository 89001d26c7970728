// The nine workloads on which Tarry is compared with other runtimes: what the actors do, how much, and the answer.
//
// Every driver sends exactly the messages named here. "Start" comes from outside the runtime, and an actor "reports"
// by handing the result to the driver's stopwatch. A message may carry its sender where the runtime does not supply it.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <string_view>

namespace workloads {

/// What the harness knows of a workload.
struct Workload {
  std::string_view name;
  std::string_view unit;
  std::int64_t units;
  double expected;
  double tolerance = 0;

  [[nodiscard]] bool accepts(double result) const { return std::abs(result - expected) <= tolerance; }
};

/// Savina's unit of busy work, the square of sin(37.2).
inline double trig() {
  const volatile double angle = 37.2;  // Volatile, or the compiler would do the work.
  const double sine = std::sin(angle);
  return sine * sine;
}

inline constexpr double trig_value = 0.22910191538134758;

/// Savina's portable random generator.
class Lcg {
 public:
  explicit constexpr Lcg(std::uint32_t seed = 74'755) : state_(seed) {}

  /// Draws from [0, 65536).
  constexpr int next() {
    state_ = (1309 * state_ + 13'849) % 65'536;
    return static_cast<int>(state_);
  }

  /// Draws from [0, bound).
  constexpr int below(int bound) { return next() % bound; }

 private:
  std::uint32_t state_;
};

// On Start the pinger sends Ping. The ponger answers each Ping with Pong. The pinger counts each Pong and sends the
// next Ping, or after the last reports its count.
namespace pingpong {
inline constexpr int round_trips = 1'000'000;
inline constexpr Workload workload{"pingpong", "message", std::int64_t{2} * round_trips, round_trips};
}  // namespace pingpong

// Start is Token(hops, 0), sent to actor 0. Actor i answers Token(left, sum) by sending Token(left - 1, sum + i) to
// actor (i + 1) mod actors, or by reporting sum if left is 0.
namespace ring {
inline constexpr int actors = 100;
inline constexpr int hops = 1'000'000;
inline constexpr Workload workload{"ring", "hop", hops, (actors - 1) / 2.0 * hops};
}  // namespace ring

// On Start, in one handler, the source makes `passes` passes over the actors and sends each one Work. An actor adds
// trig() to its sum for each Work, and after its last sends the sum to the source, which reports the total.
namespace forkjoin {
inline constexpr int actors = 60;
inline constexpr int passes = 10'000;
inline constexpr int messages = actors * passes;
inline constexpr Workload workload{"forkjoin", "message", messages, trig_value* messages, 1e-3};
}  // namespace forkjoin

// On Start, in one handler, the producer sends the counter every Increment and then Retrieve. The counter answers with
// its count, which the producer reports.
namespace counting {
inline constexpr int increments = 1'000'000;
inline constexpr Workload workload{"counting", "message", increments, increments};
}  // namespace counting

// On Start the root sends Begin to each creator, which spawns `outstanding` children and sends each one Work. A child
// answers with trig() and stops. A creator adds up the answers and spawns one more child on each, until it has spawned
// `children`. After the last answer it sends its sum to the root, which reports the total.
namespace create {
inline constexpr int creators = 2;
inline constexpr int children = 500'000;
inline constexpr int outstanding = 1'000;
inline constexpr int actors = creators * children;
inline constexpr Workload workload{"create", "actor", actors, trig_value* actors, 1e-3};
}  // namespace create

// Start is Count(0, leaves), sent to a new root. On Count(first, 1) an actor answers its parent with first and stops.
// On any other Count(first, size) it spawns `fan_out` children and sends child i Count(first + i * part, part), where
// part = size / fan_out. Then it answers with the sum of their answers and stops. The root reports instead.
namespace skynet {
inline constexpr int fan_out = 10;
inline constexpr int leaves = 1'000'000;
inline constexpr int actors = (leaves * fan_out - 1) / (fan_out - 1);
inline constexpr Workload workload{"skynet", "actor", actors, (leaves - 1) / 2.0 * leaves};
}  // namespace skynet

// On Start the sink sends Begin to every actor. Actor i owns Lcg(i), and pings by sending Ping to actor below(actors),
// which may be itself. It pings on Begin, and always answers Ping with Pong(i). On Pong(j) it adds j to its sum and
// pings again, or after `pings` of them sends the sum to the sink, which reports the total.
namespace big {
inline constexpr int actors = 120;
inline constexpr int pings = 5'000;
inline constexpr Workload workload{"big", "message", std::int64_t{2} * actors* pings, 35'698'088};
}  // namespace big

// On Start the mall sends Begin to every creature, which answers with Meet(its colour).
// - Mall, on Meet: answers Exit if no meetings remain. Otherwise it remembers the sender if nobody waits, or else
//   forwards the Meet to the creature that waits, which uses up a meeting.
// - Creature, on a forwarded Meet: takes the complement of both colours, sends it to the partner as Change, counts a
//   meeting and sends a new Meet. On Change: takes the colour, counts a meeting and sends a new Meet.
// - Creature, on Exit: sends its count to the mall, which reports the total.
namespace chameneos {
inline constexpr int creatures = 100;
inline constexpr int meetings = 200'000;
inline constexpr Workload workload{"chameneos", "message", std::int64_t{4} * meetings, 2 * meetings};

enum class Colour : std::uint8_t { red, yellow, blue };

constexpr Colour first_colour(int creature) { return static_cast<Colour>(creature % 3); }

/// Equal colours stay, and different colours give the third.
constexpr Colour complement(Colour one, Colour other) {
  return one == other ? one : static_cast<Colour>(3 - static_cast<int>(one) - static_cast<int>(other));
}
}  // namespace chameneos

// On Start, in one handler, the adder sends Item(i) to actor i mod actors for every item. The actor answers with
// leibniz(i). The adder reports the sum of the answers.
namespace pi {
inline constexpr int actors = 4;
inline constexpr int items = 1'000'000;
inline constexpr int terms = 100;
// The first n terms of the series fall short of pi by 1/n, when n is even.
inline constexpr Workload workload{"pi", "item", items, std::numbers::pi - 1.0 / items / terms, 1e-9};

/// The sum of the item's terms of 4/1 - 4/3 + 4/5 - ...
inline double leibniz(int item) {
  static_assert(terms % 2 == 0, "every item starts with a positive term");
  double sum = 0;
  double numerator = 4;
  double denominator = 2.0 * terms * item + 1;
  for (int term = 0; term < terms; ++term) {
    sum += numerator / denominator;
    numerator = -numerator;
    denominator += 2;
  }
  return sum;
}
}  // namespace pi

/// Names the workload of load.hpp, which has no size of its own.
inline constexpr Workload ask{"ask", "request", 0, 0};

// Not one of the nine. On Start the asker requests the successor of 0 with a time-out, then that of each answer, and
// reports the last.
namespace request {
inline constexpr int requests = 100'000;
inline constexpr Workload workload{"request", "request", requests, requests};
}  // namespace request

inline constexpr std::array all{pingpong::workload, ring::workload,      forkjoin::workload,
                                counting::workload, create::workload,    skynet::workload,
                                big::workload,      chameneos::workload, pi::workload};

}  // namespace workloads
