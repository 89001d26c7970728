// tarry-count-mallocs MESSAGES: the part of `tarry-bench footprint` that needs a counting malloc.
//
// Sends about that many messages in each of several patterns, once to reach a steady state and once to count.
// Prints "PATTERN BURST MESSAGES CALLS" for each.
#include <tarry/tarry.hpp>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <iostream>
#include <string>

#include "footprint/malloc_counter.hpp"

namespace {

/// Wakes the main thread without allocating, as an ask might.
class Bell {
 public:
  void ring() {
    rung_ = 1;
    rung_.notify_one();
  }

  void wait() {
    rung_.wait(0);
    rung_ = 0;
  }

 private:
  std::atomic<int> rung_{0};
};

class Sender;

struct Increment {};

struct Ping {
  tarry::Ref<Sender> sender;
};

struct Pong {};

struct Ring {
  Bell* bell;
};

struct Send {
  int bursts;
  Bell* bell;
};

struct Echo {
  using Reply = void;
};

struct Await {
  int asks;
  Bell* bell;
};

/// Asks how many messages have passed to and from the receiver.
struct Traffic {
  using Reply = std::int64_t;
};

class Receiver {
 public:
  void on(Increment) { ++messages_; }
  void on(Ping ping);

  void on(Ring ring) {
    ++messages_;
    ring.bell->ring();
  }

  void on(Echo) { messages_ += 2; }

  [[nodiscard]] std::int64_t on(Traffic) const { return messages_; }

 private:
  std::int64_t messages_ = 0;
};

/// Sends `size` messages, of which `last` asks for an answer.
template <class Message>
void send_burst(tarry::Ref<Receiver> receiver, int size, Message last) {
  for (int sent = 1; sent < size; ++sent) {
    receiver.tell(Increment{});
  }
  receiver.tell(last);
}

class Sender {
 public:
  Sender(tarry::Self<Sender> self, tarry::Ref<Receiver> receiver, int burst)
      : self_{self.ref()}, receiver_{receiver}, burst_{burst} {}

  void on(Send send) {
    left_ = send;
    on(Pong{});
  }

  tarry::Task<> on(Await await) {
    for (int asked = 0; asked < await.asks; ++asked) {
      const tarry::Result<void> echo = co_await receiver_.ask<Echo>();
      echo.value();
    }
    await.bell->ring();
  }

  void on(Pong) {
    if (left_.bursts-- > 0) {
      send_burst(receiver_, burst_, Ping{self_});
    } else {
      left_.bell->ring();
    }
  }

 private:
  tarry::Ref<Sender> self_;
  tarry::Ref<Receiver> receiver_;
  int burst_;
  Send left_{};
};

void Receiver::on(Ping ping) {
  messages_ += 2;
  ping.sender.tell(Pong{});
}

struct Pattern {
  const char* name;
  int burst;
  bool from_outside = false;
  bool across_workers = false;
  bool awaits = false;
};

void count(const Pattern& pattern, int messages) {
  Bell bell;
  tarry::System system{pattern.across_workers ? tarry::Settings{.max_workers = 2} : tarry::Settings{}};
  const auto receiver =
      system.spawn<Receiver>(pattern.across_workers ? tarry::SpawnOptions{.worker = 1} : tarry::SpawnOptions{});
  const auto sender = system.spawn<Sender>(
      pattern.across_workers ? tarry::SpawnOptions{.worker = 0} : tarry::SpawnOptions{}, receiver, pattern.burst);

  const int bursts = std::max(1, messages / pattern.burst);
  const auto send = [&] {
    if (pattern.from_outside) {
      for (int burst = 0; burst < bursts; ++burst) {
        send_burst(receiver, pattern.burst, Ring{&bell});
        bell.wait();
      }
    } else {
      pattern.awaits ? sender.tell(Await{bursts, &bell}) : sender.tell(Send{bursts, &bell});
      bell.wait();
    }
  };

  send();
  const std::int64_t messages_before = receiver.ask<Traffic>().get().value();
  const std::int64_t calls_before = bench::malloc_calls();
  send();
  const std::int64_t calls = bench::malloc_calls() - calls_before;
  const std::int64_t sent = receiver.ask<Traffic>().get().value() - messages_before;
  std::cout << pattern.name << ' ' << pattern.burst << ' ' << sent << ' ' << calls << '\n';
}

// A counter that saw nothing would pass any runtime.
bool counter_works() {
  const std::int64_t before = bench::malloc_calls();
  void* volatile block = ::operator new(1);
  ::operator delete(block);
  return bench::malloc_calls() == before + 1;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: tarry-count-mallocs MESSAGES\n";
    return EXIT_FAILURE;
  }
  if (!counter_works()) {
    std::cerr << "tarry-count-mallocs: allocations do not go through the counter\n";
    return EXIT_FAILURE;
  }
  for (const Pattern& pattern : {Pattern{.name = "pingpong", .burst = 1}, Pattern{.name = "counting", .burst = 100'000},
                                 Pattern{.name = "across-workers", .burst = 1'000, .across_workers = true},
                                 Pattern{.name = "from-outside", .burst = 1'000, .from_outside = true},
                                 Pattern{.name = "co_await", .burst = 1, .awaits = true}}) {
    count(pattern, std::stoi(argv[1]));
  }
}
