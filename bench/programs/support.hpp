// How the programs are started, timed and checked.
#pragma once

#include <tarry/tarry.hpp>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include "drivers/protocol.hpp"
#include "programs/placement.hpp"

namespace bench {

struct Start {};

/// Takes a program's result, from the actor that knows it.
using Finish = std::function<void(double)>;

/// Adds up a known number of parts.
class Total {
 public:
  explicit Total(int parts) : missing_{parts} {}

  /// Returns whether that was the last part.
  bool add(double part) {
    sum_ += part;
    return --missing_ == 0;
  }

  [[nodiscard]] double sum() const { return sum_; }

 private:
  double sum_ = 0;
  int missing_;
};

/// The results of `make(0)` to `make(count - 1)`.
template <class Make>
auto make_each(int count, Make make) {
  std::vector<decltype(make(0))> made;
  made.reserve(static_cast<std::size_t>(count));
  for (int index = 0; index < count; ++index) {
    made.push_back(make(index));
  }
  return made;
}

/// Spawns the actor that is number `index` of its program, from a `System` or a `Self`.
template <class Actor, class... Arguments>
tarry::Ref<Actor> spawn_at(auto& parent, Placement placement, int index, Arguments&&... arguments) {
  if (placement == Placement::free) {
    return parent.template spawn<Actor>(std::forward<Arguments>(arguments)...);
  }
  return parent.template spawn<Actor>({.worker = index % 2}, std::forward<Arguments>(arguments)...);
}

template <class Actor, class Message>
void tell_all(const std::vector<tarry::Ref<Actor>>& actors, const Message& message) {
  for (const tarry::Ref<Actor>& actor : actors) {
    actor.tell(message);
  }
}

template <class Actor>
void join_all(const std::vector<tarry::Ref<Actor>>& actors) {
  for (const tarry::Ref<Actor>& actor : actors) {
    actor.join();
  }
}

/// Throws unless the two are equal.
void check(std::string_view what, std::int64_t actual, std::int64_t expected);

/// Nanoseconds for each of `count` things, which is what the run must have counted.
double cost_of_each(std::string_view what, driver::Sample sample, int count);

/// Times the life of a system as Savina does, with its start and its end.
std::chrono::nanoseconds time_system(const tarry::Settings& settings,
                                     const std::function<void(tarry::System&)>& program);

/// Waits until the system is running and has come to the actors spawned so far.
void settle(tarry::System& system);

/// Times a workload as every driver does. `spawn_cast(system, finish)` returns the actor that gets `start`.
template <class Message, class SpawnCast>
driver::Sample time_workload(const tarry::Settings& settings, Message start, SpawnCast spawn_cast) {
  driver::Stopwatch stopwatch;
  const Finish finish = [&stopwatch](double result) { stopwatch.stop(result); };
  tarry::System system{settings};
  const auto first = spawn_cast(system, finish);
  settle(system);
  stopwatch.start();
  first.tell(std::move(start));
  return stopwatch.wait();
}

/// Times a workload whose cast is spawned by one actor, made from `arguments` and a Finish.
template <class Root, class... Arguments>
driver::Sample time_root(const tarry::Settings& settings, Arguments... arguments) {
  return time_workload(settings, Start{}, [&](tarry::System& system, const Finish& finish) {
    return system.spawn<Root>(arguments..., finish);
  });
}

/// Runs such a cast as a Savina benchmark, until its root stops.
template <class Root, class... Arguments>
driver::Sample time_system_of(const tarry::Settings& settings, Placement placement, Arguments... arguments) {
  double result = 0;
  const std::chrono::nanoseconds time = time_system(settings, [&](tarry::System& system) {
    const auto root =
        spawn_at<Root>(system, placement, 0, arguments..., Finish{[&result](double value) { result = value; }});
    root.tell(Start{});
    root.join();
  });
  return {time, result};
}

}  // namespace bench
