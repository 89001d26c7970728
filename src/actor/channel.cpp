// Publishers send from a snapshot of the subscribers, so no lock is held while a message is copied. A change only drops
// the snapshot, and the next publisher builds another.
#include "actor/sweep.hpp"

#include <tarry/detail/channel.hpp>

#include <map>
#include <memory>
#include <mutex>
#include <ranges>
#include <vector>

namespace tarry::detail {

struct Channel::State {
  using Snapshot = std::shared_ptr<const std::vector<Subscriber>>;

  Snapshot take_snapshot() {
    const std::lock_guard lock{mutex};
    if (snapshot == nullptr) {
      const auto all = std::views::values(subscribers);
      snapshot = std::make_shared<std::vector<Subscriber>>(all.begin(), all.end());
    }
    return snapshot;
  }

  // These two are called under the lock.

  void note_change() noexcept {
    snapshot.reset();
    size.store(subscribers.size(), std::memory_order_relaxed);
  }

  void sweep() noexcept {
    const auto has_stopped = [](const auto& entry) { return !entry.second.actor.is_running(); };
    if (std::erase_if(subscribers, has_stopped) != 0) note_change();
    sweep_at = next_sweep_at(subscribers.size());
  }

  std::atomic<std::size_t> references{1};
  std::atomic<std::size_t> size{0};  // Spares the lock where nobody listens, as is usual with dead letters.
  std::mutex mutex;
  std::map<Generation, Subscriber> subscribers;  // In order of birth, which no address can change.
  Snapshot snapshot;
  std::size_t sweep_at = 0;
};

Channel::Channel() : state_{new State} {}

Channel::Channel(const Channel& other) noexcept : state_{other.state_} {
  state_->references.fetch_add(1, std::memory_order_relaxed);
}

Channel::~Channel() {
  // Pairs with itself and with is_unused(): whoever is left with the state must see what the others did to it.
  if (state_->references.fetch_sub(1, std::memory_order_acq_rel) == 1) delete state_;
}

void Channel::subscribe(Subscriber subscriber) const {
  const std::lock_guard lock{state_->mutex};
  if (state_->subscribers.size() >= state_->sweep_at) state_->sweep();
  if (state_->subscribers.try_emplace(subscriber.actor.generation, subscriber).second) state_->note_change();
}

void Channel::unsubscribe(Handle actor) const {
  const std::lock_guard lock{state_->mutex};
  if (state_->subscribers.erase(actor.generation) != 0) state_->note_change();
}

void Channel::publish(SendCopies send_all, const void* message) const {
  // A subscription that happened before this call is seen, by coherence.
  if (footprint() == 0) return;
  const State::Snapshot snapshot = state_->take_snapshot();
  if (send_all(snapshot->data(), snapshot->data() + snapshot->size(), message)) return;
  const std::lock_guard lock{state_->mutex};
  state_->sweep();
}

std::size_t Channel::count() const {
  const std::lock_guard lock{state_->mutex};
  state_->sweep();
  return state_->subscribers.size();
}

bool Channel::is_unused() const { return state_->references.load(std::memory_order_acquire) == 1 && count() == 0; }

std::size_t Channel::footprint() const noexcept { return state_->size.load(std::memory_order_relaxed); }

}  // namespace tarry::detail
