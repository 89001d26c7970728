// An actor that does what its messages say, and a system to run it in.
#pragma once

#include "support/events.hpp"

#include <tarry/tarry.hpp>

#include <gtest/gtest.h>

#include <functional>
#include <optional>

namespace tarry::test {

class Puppet;
using Me = Self<Puppet>;
using Action = std::function<void(Me)>;

struct Do {
  using Reply = void;
  Action action;
};

struct Ping {
  using Reply = void;
  Token token{};
};

class Puppet {
 public:
  explicit Puppet(Me self, const Action& on_start = {}, Action on_stop = {})
      : self_{self}, on_stop_{std::move(on_stop)} {
    if (on_start) on_start(self_);
  }

  ~Puppet() noexcept(false) {
    if (on_stop_) on_stop_(self_);
  }

  void on(const Do& order) const { order.action(self_); }
  void on(const Ping& /*ping*/) const {}

 private:
  Me self_;
  Action on_stop_;
};

/// Runs `function` in a handler of `puppet`, and returns what it returned.
template <class Function>
auto inside(Ref<Puppet> puppet, Function function) {
  std::optional<std::invoke_result_t<Function, Me>> result;
  puppet.ask<Do>([&](Me self) { result = function(self); }).get().value();
  return *result;
}

/// Keeps `puppet` in a handler from the return of this call until `release` is set.
inline void block(Ref<Puppet> puppet, const Event& release) {
  const auto entered = std::make_shared<Event>();
  puppet.tell(Do{[entered, &release](Me) {
    entered->set();
    release.wait();
  }});
  ASSERT_TRUE(entered->wait());
}

inline void stop_and_join(const AnyRef& actor) {
  actor.stop();
  actor.join();
}

template <class T>
std::optional<Errc> error_of(const Result<T>& result) {
  return result ? std::nullopt : std::optional{result.error().code};
}

/// A system with a log that the test can read.
class SystemTest : public testing::Test {
 protected:
  explicit SystemTest(unsigned workers = 2) : system_{Settings{.max_workers = workers, .log = log_.sink()}} {}

  Ref<Puppet> spawn(const SpawnOptions& options = {}, Action on_start = {}, Action on_stop = {}) {
    return system_->spawn<Puppet>(options, std::move(on_start), std::move(on_stop));
  }

  /// Waits for all work and ends every actor. A test calls it before the locals that its actors use go away.
  void shut_down() { system_.reset(); }

  Log log_;
  Event release_;
  Token token_ = make_token();
  std::optional<System> system_;
};

/// The same, for each of `worker_counts`.
class WorkersTest : public testing::WithParamInterface<unsigned>, public SystemTest {
 protected:
  WorkersTest() : SystemTest{GetParam()} {}
};

inline auto worker_counts() { return testing::Values(1U, 2U, 8U); }

}  // namespace tarry::test
