#include "scheduler/alarms.hpp"

#include <algorithm>
#include <mutex>

namespace tarry::scheduler {

void Alarms::set(Alarm& alarm, platform::Time due, bool vital) {
  if (alarm.owner != this) cancel(alarm);
  alarm.owner = this;
  const std::lock_guard lock{lock_};
  remove(alarm);
  heap_.emplace_back();
  alarm.vital = vital;
  vital_ += vital ? 1 : 0;
  settle({due, &alarm}, heap_.size() - 1);
}

void Alarms::cancel(Alarm& alarm) noexcept {
  if (Alarms* const owner = std::exchange(alarm.owner, nullptr)) {
    const std::lock_guard lock{owner->lock_};
    owner->remove(alarm);
  }
}

std::optional<detail::Handle> Alarms::take_due(platform::Time time) noexcept {
  if (next_due() > time) return std::nullopt;
  const std::lock_guard lock{lock_};
  if (heap_.empty() || heap_.front().due > time) return std::nullopt;
  Alarm& alarm = *heap_.front().alarm;
  remove(alarm);
  return alarm.actor;
}

bool Alarms::has_vital() noexcept {
  const std::lock_guard lock{lock_};
  return vital_ != 0;
}

void Alarms::for_vital(std::size_t most, const std::function<void(const detail::Cell&)>& visit) {
  const std::lock_guard lock{lock_};
  for (auto entry = heap_.begin(); entry != heap_.end() && most != 0; ++entry) {
    if (!entry->alarm->vital) continue;
    visit(*entry->alarm->actor.cell);
    --most;
  }
}

bool Alarms::can_move() noexcept {
  const std::lock_guard lock{lock_};
  return vital_ == 0 && std::ranges::none_of(heap_, [](Entry entry) { return entry.alarm->actor.cell->is_held(); });
}

void Alarms::shrink_to_fit() noexcept {
  const std::lock_guard lock{lock_};
  if (heap_.capacity() > 4 * heap_.size() + 64) heap_.shrink_to_fit();
}

void Alarms::remove(Alarm& alarm) noexcept {
  const std::size_t position = std::exchange(alarm.position, Alarm::unset);
  if (position == Alarm::unset) return;
  vital_ -= alarm.vital ? 1 : 0;
  const Entry last = heap_.back();
  heap_.pop_back();
  if (position < heap_.size()) settle(last, position);
  if (heap_.empty()) next_due_.store(platform::never, std::memory_order_relaxed);
}

// Moves the hole at `position` up or down until `entry` belongs in it.
void Alarms::settle(Entry entry, std::size_t position) noexcept {
  while (position != 0 && entry.due < heap_[(position - 1) / 2].due) {
    place(heap_[(position - 1) / 2], position);
    position = (position - 1) / 2;
  }
  for (std::size_t child = 2 * position + 1; child < heap_.size(); child = 2 * position + 1) {
    if (child + 1 < heap_.size() && heap_[child + 1].due < heap_[child].due) ++child;
    if (entry.due <= heap_[child].due) break;
    place(heap_[child], std::exchange(position, child));
  }
  place(entry, position);
  next_due_.store(heap_.front().due, std::memory_order_relaxed);
}

void Alarms::place(Entry entry, std::size_t position) noexcept {
  heap_[position] = entry;
  entry.alarm->position = position;
}

}  // namespace tarry::scheduler
