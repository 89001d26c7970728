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

constexpr bool is_sparse(std::size_t used, std::size_t room) noexcept { return room > 16 * used + small; }

}  // namespace

void Agenda::add_slot() {
  slots_.emplace_back();
  vacancies_.reserve(slots_.capacity());
  vacancies_.push_back(slots_.size() - 1);
}

void Agenda::schedule(Ticket ticket, platform::Time time) {
  push_place({ticket, time});
  find_slot(ticket)->is_scheduled = true;
}

void Agenda::tidy() noexcept {
  if (is_sparse(slots_.size() - vacancies_.size(), slots_.size())) release_slots();
  if (is_sparse(stragglers_.size(), stragglers_.bucket_count())) stragglers_.rehash(0);
  if (stale_places_ > small && 2 * stale_places_ > heap_.size()) sweep_heap();
  if (is_sparse(heap_.size(), heap_.capacity())) heap_.shrink_to_fit();
}

std::optional<Agenda::Due> Agenda::take_due(platform::Time now) noexcept {
  const platform::Time next = next_due();
  if (next > now || next == platform::never) return std::nullopt;
  const bool is_in_heap = !heap_.empty() && is_later(newest_, heap_.front());
  const Due due = is_in_heap ? heap_.front() : std::exchange(newest_, no_place);
  if (is_in_heap) pop_place();
  find_slot(due.ticket)->is_scheduled = false;
  return due;
}

platform::Time Agenda::next_due() noexcept {
  for (; stale_places_ != 0 && find(heap_.front().ticket) == nullptr; --stale_places_) pop_place();
  return heap_.empty() ? newest_.time : std::min(newest_.time, heap_.front().time);
}

template <class Visit>
void Agenda::visit_while(Visit visit) const {
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    const Slot& slot = slots_[index];
    if (slot.serial != vacant && !visit(Ticket{index, slot.serial}, slot.entry)) return;
  }
  for (const auto& [serial, slot] : stragglers_) {
    if (!visit(Ticket{.serial = serial}, slot.entry)) return;
  }
}

std::vector<Message*> Agenda::take_timers() {
  std::vector<Ticket> tickets;
  std::vector<Message*> messages;
  visit_while([&](Ticket ticket, const Entry& entry) {
    if (entry.message != nullptr) {
      tickets.push_back(ticket);
      messages.push_back(entry.message);
    }
    return true;
  });
  for (const Ticket ticket : tickets) remove(ticket);
  return messages;
}

std::vector<Handle> Agenda::asked(std::size_t most) const {
  std::vector<Handle> actors;
  visit_while([&](Ticket /*ticket*/, const Entry& entry) {
    if (actors.size() == most) return false;
    if (entry.wait != nullptr && entry.wait->target.generation != 0) actors.push_back(entry.wait->target);
    return true;
  });
  return actors;
}

void Agenda::push_place(const Due& place) {
  heap_.push_back(place);
  std::ranges::push_heap(heap_, is_later);
}

void Agenda::pop_place() noexcept {
  std::ranges::pop_heap(heap_, is_later);
  heap_.pop_back();
}

void Agenda::sweep_heap() noexcept {
  std::erase_if(heap_, [&](const Due& place) { return find(place.ticket) == nullptr; });
  std::ranges::make_heap(heap_, is_later);
  stale_places_ = 0;
}

void Agenda::release_slots() noexcept {
  for (const Slot& slot : std::exchange(slots_, {})) {
    if (slot.serial != vacant) stragglers_.emplace(slot.serial, slot);
  }
  vacancies_ = std::vector<std::size_t>{};
}

}  // namespace tarry::detail
