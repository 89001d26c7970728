// Both sides keep a record of a watch, so that whichever ends first can clear the other's.
#include "actor/instance.hpp"

#include <tarry/self.hpp>

namespace tarry::detail {
namespace {

// It queues behind whatever the watched actor sent before it ended.
struct Died {
  static constexpr Role role = Role::ordered;

  void apply(Body& body) {
    const auto watch = find_extras(body)->watches->watched.extract(news.actor.handle().generation);
    if (watch) handle_now(make_message<Terminated>(*watch.mapped().terminated, std::move(news)));
  }

  Terminated news;
};

class Watch {
 public:
  static constexpr Role role = Role::control;

  Watch(Handle watcher, Handle watched) noexcept : watcher_{watcher}, watched_{watched} {}
  Watch(Watch&& other) noexcept : watcher_{std::exchange(other.watcher_, {})}, watched_{other.watched_} {}
  Watch& operator=(Watch&&) = delete;

  // If it was never applied, the actor had gone.
  ~Watch() {
    if (watcher_.generation != 0) send_control(watcher_, Died{{AnyRef{watched_}, StopReason::unknown}});
  }

  void apply(Body& body) {
    Extras& extras = extras_of(body);
    made(extras.watches).watchers.emplace(watcher_.generation, watcher_.cell);
    watcher_ = {};
    if (phase() == Phase::ended) notify_watchers(extras);
  }

 private:
  Handle watcher_;
  Handle watched_;
};

struct Unwatch {
  static constexpr Role role = Role::control;
  void apply(Body& body) const { made(extras_of(body).watches).watchers.erase(watcher); }
  Generation watcher;
};

}  // namespace

void watch(Handle self, Handle watched, Kind& terminated) {
  require_own_turn(self, "watch");
  if (made(own_extras().watches)
          .watched.try_emplace(watched.generation, Watches::Watched{watched.cell, &terminated})
          .second) {
    send_control(watched, Watch{self, watched});
  }
}

void unwatch(Handle self, Handle watched) {
  require_own_turn(self, "unwatch");
  if (made(own_extras().watches).watched.erase(watched.generation) != 0)
    send_control(watched, Unwatch{self.generation});
}

void unwatch_all(Extras& extras) noexcept {
  if (extras.watches == nullptr) return;
  for (const auto& [generation, watch] : std::exchange(extras.watches->watched, {})) {
    send_control({watch.cell, generation}, Unwatch{own_handle().generation});
  }
}

void notify_watchers(Extras& extras) noexcept {
  if (extras.watches == nullptr) return;
  const std::optional<std::string>& failure = extras.watches->failure;
  const Terminated news{AnyRef{own_handle()}, failure ? StopReason::failed : StopReason::stopped, failure.value_or("")};
  for (const auto& [generation, cell] : std::exchange(extras.watches->watchers, {}))
    send_control({cell, generation}, Died{news});
}

}  // namespace tarry::detail
