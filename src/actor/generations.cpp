#include "actor/generations.hpp"

#include <tarry/detail/cell.hpp>

#include <condition_variable>
#include <map>
#include <mutex>
#include <utility>

namespace tarry::detail {
namespace {

// A runtime claims ranges from the process, and a thread takes runs from a runtime. There are 2^36 ranges.
constexpr Generation range_size = generation_step << 24;

struct Registry {
  std::mutex mutex;
  std::condition_variable unvisited;
  Generation unclaimed = range_size;
  std::map<Generation, Generations*> owners;  // By first generation. Ranges of one owner in a row share an entry.
};

// Never destroyed, so that static destructors may still send.
Registry& registry() {
  static Registry& instance = *new Registry;
  return instance;
}

}  // namespace

constinit thread_local Generations::Run Generations::run_;

Generations::Generations(Runtime& owner) : owner_{owner} {
  const std::lock_guard lock{registry().mutex};
  claim_range();
  identity_ = next_;
}

Generations::~Generations() {
  std::unique_lock lock{registry().mutex};
  registry().unvisited.wait(lock, [&] { return visitors_ == 0; });
  auto& owners = registry().owners;
  // Its entries become gaps, and gaps in a row merge.
  for (auto entry = owners.begin(); entry != owners.end();) {
    if (entry->second == this) entry->second = nullptr;
    const bool after_gap = entry == owners.begin() || std::prev(entry)->second == nullptr;
    entry = entry->second == nullptr && after_gap ? owners.erase(entry) : std::next(entry);
  }
}

void Generations::with_owner(Generation generation, const std::function<void(Runtime&)>& visit) {
  std::unique_lock lock{registry().mutex};
  const auto after = registry().owners.upper_bound(generation);
  Generations* const issuer = after == registry().owners.begin() ? nullptr : std::prev(after)->second;
  if (issuer == nullptr) return;
  ++issuer->visitors_;
  lock.unlock();  // A visit may log, and a sink may send.
  visit(issuer->owner_);
  lock.lock();
  if (--issuer->visitors_ == 0) registry().unvisited.notify_all();
}

Generation Generations::range_of(Generation generation) noexcept { return generation / range_size; }

void Generations::claim_range() {
  auto& owners = registry().owners;
  if (owners.empty() || owners.rbegin()->second != this) owners.emplace(registry().unclaimed, this);
  next_ = std::exchange(registry().unclaimed, registry().unclaimed + range_size);
}

Generation Generations::take_run() {
  const std::lock_guard lock{registry().mutex};
  if ((next_ + run_size) % range_size == 0) claim_range();
  return std::exchange(next_, next_ + run_size);
}

}  // namespace tarry::detail
