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

/// Like `Do`, for a coroutine.
struct Script {
  using Reply = void;
  std::function<Task<>(Me)> body;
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
  Task<> on(Script script) const { co_await script.body(self_); }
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

/// Keeps `puppet` suspended, and holding `token`, from the return of this call until it is stopped by force.
inline PendingReply<void> suspend(Ref<Puppet> puppet, const Token& token) {
  const auto entered = std::make_shared<Event>();
  PendingReply<void> reply = puppet.ask<Script>([entered, token](Me) -> Task<> {
    entered->set();
    co_await sleep_for(std::chrono::hours{1});
  });
  EXPECT_TRUE(entered->wait());
  return reply;
}

using Story = Record<std::string>;
using Lines = std::vector<std::string>;

inline Action say(Story& story, const char* line) {
  return [&story, line](Me) { story.add(line); };
}

inline void fail(Me /*self*/) { throw std::runtime_error{"broken"}; }

inline std::ptrdiff_t count_of(SchedulerAction action, const System& system) {
  return std::ranges::count(system.scheduler_events(), action, &SchedulerEvent::action);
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
  Story story_;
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
