#include "actor/agenda.hpp"

#include <algorithm>
#include <functional>

namespace tarry::detail {
namespace {

// Below this, tidying would cost more than it saves.
constexpr std::size_t small = 64;

// Timers for the same moment keep the order in which they were set.
constexpr auto is_later = [](const Agenda::Due& a, const Agenda::Due& b) {
  return a.time != b.time ? a.time > b.time : a.ticket.serial > b.ticket.serial;
};

template <class T>
void release_surplus(std::vector<T>& items) {
  if (items.capacity() > 4 * items.size() + small) items.shrink_to_fit();
}

}  // namespace

Ticket Agenda::add(const Entry& entry, platform::Time time) {
  if (vacancies_.empty()) {
    slots_.emplace_back();
    vacancies_.reserve(slots_.capacity());
    vacancies_.push_back(slots_.size() - 1);
  }
  const Ticket ticket{vacancies_.back(), ++last_serial_};
  schedule(ticket, time);
  vacancies_.pop_back();
  slots_[ticket.index].serial = ticket.serial;
  slots_[ticket.index].entry = entry;
  waits_ += entry.wait != nullptr ? 1 : 0;
  return ticket;
}

void Agenda::schedule(Ticket ticket, platform::Time time) {
  heap_.push_back({ticket, time});
  std::ranges::push_heap(heap_, is_later);
  slots_[ticket.index].is_scheduled = true;
}

void Agenda::remove(Ticket ticket) noexcept {
  Slot& slot = slots_[ticket.index];
  slot.serial = vacant;
  waits_ -= slot.entry.wait != nullptr ? 1 : 0;
  vacancies_.push_back(ticket.index);
  if (slot.is_scheduled) {
    if (heap_.back().ticket.serial == ticket.serial) {
      heap_.pop_back();
    } else {
      ++stale_places_;
    }
    if (stale_places_ > small && 2 * stale_places_ > heap_.size()) sweep_heap();
  }
  if (slots_.size() > small) {
    const bool is_sparse = 4 * vacancies_.size() > 3 * slots_.size();
    if (vacancies_.size() == slots_.size() || (8 * ++removals_ > slots_.size() && is_sparse)) trim_slots();
  }
}

std::optional<Agenda::Due> Agenda::take_due(platform::Time now) noexcept {
  if (next_due() > now || heap_.empty()) return std::nullopt;
  const Due due = heap_.front();
  pop_place();
  slots_[due.ticket.index].is_scheduled = false;
  return due;
}

platform::Time Agenda::next_due() noexcept {
  for (; stale_places_ != 0 && find(heap_.front().ticket) == nullptr; --stale_places_) pop_place();
  return heap_.empty() ? platform::never : heap_.front().time;
}

std::vector<Message*> Agenda::take_timers() {
  std::vector<Message*> messages;
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    if (const Slot& slot = slots_[index]; slot.serial != vacant && slot.entry.message != nullptr) {
      messages.push_back(slot.entry.message);
      remove({index, slot.serial});
    }
  }
  return messages;
}

std::vector<Handle> Agenda::asked() const {
  std::vector<Handle> actors;
  for (const Slot& slot : slots_) {
    const Wait* const wait = slot.serial != vacant ? slot.entry.wait : nullptr;
    if (wait != nullptr && wait->target.generation != 0) actors.push_back(wait->target);
  }
  return actors;
}

void Agenda::pop_place() noexcept {
  std::ranges::pop_heap(heap_, is_later);
  heap_.pop_back();
}

void Agenda::sweep_heap() noexcept {
  std::erase_if(heap_, [&](const Due& place) { return find(place.ticket) == nullptr; });
  std::ranges::make_heap(heap_, is_later);
  stale_places_ = 0;
  release_surplus(heap_);
}

// Vacancies are then used lowest first, so that the end keeps emptying.
void Agenda::trim_slots() noexcept {
  removals_ = 0;
  while (!slots_.empty() && slots_.back().serial == vacant) slots_.pop_back();
  release_surplus(slots_);
  release_surplus(heap_);
  vacancies_ = {};
  vacancies_.shrink_to_fit();
  vacancies_.reserve(slots_.capacity());
  for (std::size_t index = slots_.size(); index-- > 0;) {
    if (slots_[index].serial == vacant) vacancies_.push_back(index);
  }
}

}  // namespace tarry::detail
