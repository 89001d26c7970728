// A token goes round a ring of actors: the cost of a send to an actor that has not just run.
#include <thread>

#include "programs/savina.hpp"
#include "programs/support.hpp"
#include "programs/workloads.hpp"

namespace bench {
namespace {

template <class Member>
struct Successor {
  tarry::Ref<Member> member;
};

template <class Member>
void close_ring(const std::vector<tarry::Ref<Member>>& ring) {
  for (std::size_t index = 0; index < ring.size(); ++index) {
    ring[index].tell(Successor<Member>{ring[(index + 1) % ring.size()]});
  }
}

struct Tally {
  std::int64_t tokens = 0;
  std::int64_t exits = 0;
  std::int64_t last_holder = -1;
};

/// Passes the token on, and after it an Exit that stops the whole ring.
class SavinaMember {
 public:
  struct Token {
    int hops_left;
  };
  struct Exit {
    int hops_left;
  };

  // The members can share a tally, as each writes to it only while it holds the ring's one message.
  SavinaMember(tarry::Self<SavinaMember> self, int index, int ring_size, Tally* tally)
      : self_{self}, index_{index}, ring_size_{ring_size}, tally_{tally} {}

  void on(Successor<SavinaMember> successor) { next_ = successor.member; }

  void on(Token token) {
    ++tokens_;
    if (token.hops_left > 0) {
      next_.tell(Token{token.hops_left - 1});
    } else {
      tally_->last_holder = index_;
      next_.tell(Exit{ring_size_});
    }
  }

  void on(Exit exit) {
    tally_->tokens += tokens_;
    ++tally_->exits;
    if (exit.hops_left > 0) {
      next_.tell(Exit{exit.hops_left - 1});
    }
    self_.stop();
  }

 private:
  tarry::Self<SavinaMember> self_;
  tarry::Ref<SavinaMember> next_;
  int tokens_ = 0;
  int index_;
  int ring_size_;
  Tally* tally_;
};

/// Adds its index to the token.
class SummingMember {
 public:
  struct Token {
    int hops_left;
    std::int64_t sum;
  };

  SummingMember(int index, const Finish* finish) : index_{index}, finish_{finish} {}

  void on(Successor<SummingMember> successor) { next_ = successor.member; }

  void on(Token token) {
    if (token.hops_left > 0) {
      next_.tell(Token{token.hops_left - 1, token.sum + index_});
    } else {
      (*finish_)(static_cast<double>(token.sum));
    }
  }

 private:
  tarry::Ref<SummingMember> next_;
  int index_;
  const Finish* finish_;
};

// The last Exit may still be on its way when its sender has ended.
std::int64_t await_dead_letters(const tarry::System& system) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{10};
  while (system.dead_letters() == 0 && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::yield();
  }
  return static_cast<std::int64_t>(system.dead_letters());
}

}  // namespace

savina::Run savina::run(const ThreadRing& sizes, const tarry::Settings& settings) {
  Tally tally;
  std::int64_t discarded = 0;
  tarry::Settings quiet = settings;
  quiet.log = [](tarry::LogLevel, std::string_view) {};  // The last Exit is meant to be a dead letter.
  const auto time = time_system(quiet, [&](tarry::System& system) {
    const auto ring = make_each(sizes.actors, [&](int index) {
      return spawn_at<SavinaMember>(system, sizes.placement, index, index, sizes.actors, &tally);
    });
    close_ring(ring);
    ring.front().tell(SavinaMember::Token{sizes.hops});
    join_all(ring);
    discarded = await_dead_letters(system);
  });
  check("tokens", tally.tokens, sizes.hops + 1);
  check("last holder of the token", tally.last_holder, sizes.hops % sizes.actors);
  check("exits handled", tally.exits, sizes.actors);
  check("exits discarded", discarded, 1);
  return {time, sizes.hops, "hop"};
}

driver::Sample run_ring(const tarry::Settings& settings) {
  const SummingMember::Token start{workloads::ring::hops, 0};
  return time_workload(settings, start, [](tarry::System& system, const Finish& finish) {
    const auto ring =
        make_each(workloads::ring::actors, [&](int index) { return system.spawn<SummingMember>(index, &finish); });
    close_ring(ring);
    return ring.front();
  });
}

}  // namespace bench
