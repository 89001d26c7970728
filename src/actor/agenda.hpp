#pragma once

#include "platform/futex.hpp"

#include <tarry/detail/block.hpp>

#include <unordered_map>
#include <vector>

namespace tarry::detail {

/// One actor's timers and waits, in order of time. Removing one takes constant time, amortised: its place in the heap
/// is left behind, and the heap is swept once most of it is such places. A ticket names its slot, so one late
/// entry would pin every slot of a burst: the few that outlast one move to a hash table instead.
class Agenda {
 public:
  struct Entry {
    Wait* wait = nullptr;        ///< Either this,
    Message* message = nullptr;  ///< or this, which the caller owns.
    Copier repeat = nullptr;
    platform::Duration period{};
  };

  struct Due {
    Ticket ticket;
    platform::Time time;
  };

  Ticket add(const Entry& entry, platform::Time time);

  /// Null if it has been removed. The pointer lasts until the next add() or remove().
  [[nodiscard]] Entry* find(Ticket ticket) noexcept {
    Slot* const slot = find_slot(ticket);
    return slot != nullptr ? &slot->entry : nullptr;
  }

  /// The entry must exist.
  void remove(Ticket ticket) noexcept;

  /// Takes the first entry that is due by `now` off the schedule. It stays in the agenda.
  std::optional<Due> take_due(platform::Time now) noexcept;

  /// Puts such an entry back on the schedule.
  void schedule(Ticket ticket, platform::Time time);

  [[nodiscard]] platform::Time next_due() noexcept;
  [[nodiscard]] bool has_waits() const noexcept { return waits_ != 0; }

  /// Up to `most` of the actors that its waits have asked.
  [[nodiscard]] std::vector<Handle> asked(std::size_t most) const;

  /// Removes every timer, and returns their messages.
  std::vector<Message*> take_timers();

  /// The slots and places that it holds memory for.
  [[nodiscard]] std::size_t footprint() const noexcept {
    return slots_.capacity() + stragglers_.bucket_count() + heap_.capacity();
  }

 private:
  static constexpr std::uint64_t vacant = 0;
  static constexpr Due no_place{{0, vacant}, platform::never};

  struct Slot {
    std::uint64_t serial = vacant;
    bool is_scheduled = false;
    Entry entry;
  };

  [[nodiscard]] bool is_in_place(Ticket ticket) const noexcept {
    return ticket.index < slots_.size() && slots_[ticket.index].serial == ticket.serial;
  }

  [[nodiscard]] Slot* find_slot(Ticket ticket) noexcept {
    if (is_in_place(ticket)) return &slots_[ticket.index];
    const auto straggler = stragglers_.find(ticket.serial);
    return straggler != stragglers_.end() ? &straggler->second : nullptr;
  }

  /// Calls `visit` with each ticket and entry for as long as it returns true.
  template <class Visit>
  void visit_while(Visit visit) const;

  void push_place(const Due& place);
  void add_slot();
  void tidy() noexcept;
  void pop_place() noexcept;
  void sweep_heap() noexcept;
  void release_slots() noexcept;

  std::vector<Slot> slots_;
  std::vector<std::size_t> vacancies_;                  // Has room for every slot, so that removing never allocates.
  std::unordered_map<std::uint64_t, Slot> stragglers_;  // By serial.
  std::vector<Due> heap_;
  // Kept out of the heap until another comes, because the newest is often the next to go.
  Due newest_ = no_place;
  std::uint64_t last_serial_ = vacant;
  std::size_t stale_places_ = 0;
  std::size_t waits_ = 0;
};

// These two are on the path of every ask.

inline Ticket Agenda::add(const Entry& entry, platform::Time time) {
  if (vacancies_.empty()) add_slot();
  if (newest_.ticket.serial != vacant) push_place(newest_);
  const Ticket ticket{vacancies_.back(), ++last_serial_};
  newest_ = {ticket, time};
  vacancies_.pop_back();
  slots_[ticket.index] = {.serial = ticket.serial, .is_scheduled = true, .entry = entry};
  waits_ += entry.wait != nullptr ? 1 : 0;
  return ticket;
}

inline void Agenda::remove(Ticket ticket) noexcept {
  Slot& slot = *find_slot(ticket);
  waits_ -= slot.entry.wait != nullptr ? 1 : 0;
  const bool is_newest = newest_.ticket.serial == ticket.serial;
  if (is_newest) {
    newest_ = no_place;
  } else if (slot.is_scheduled) {
    ++stale_places_;
  }
  if (is_in_place(ticket)) {
    slot.serial = vacant;
    vacancies_.push_back(ticket.index);
  } else {
    stragglers_.erase(ticket.serial);
  }
  if (!is_newest) tidy();
}

}  // namespace tarry::detail
