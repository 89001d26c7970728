#pragma once

#include "platform/futex.hpp"
#include "platform/spin_lock.hpp"

#include <tarry/detail/cell.hpp>

#include <functional>
#include <optional>
#include <vector>

namespace tarry::scheduler {

class Alarms;

/// When one actor next wants a turn, however many timers it keeps. It rings as a message, so it need not follow an
/// actor that migrates: it is set on the new home the next time.
struct Alarm {
  static constexpr std::size_t unset = ~std::size_t{0};

  detail::Handle actor;
  Alarms* owner = nullptr;  ///< Where it was last set. The actor's own.

  // Under the owner's lock.
  bool vital = false;  ///< Work is waiting for it, so the system is not quiet.
  std::size_t position = unset;
};

/// A worker's alarms. They have a lock, so that an actor can cancel one from wherever it has come to run.
class Alarms {
 public:
  /// Moves `alarm` here from wherever it is.
  void set(Alarm& alarm, platform::Time due, bool vital);
  static void cancel(Alarm& alarm) noexcept;

  /// Removes one that is due by `time`.
  std::optional<detail::Handle> take_due(platform::Time time) noexcept;

  [[nodiscard]] platform::Time next_due() const noexcept { return next_due_.load(std::memory_order_relaxed); }
  [[nodiscard]] bool has_vital() noexcept;

  /// Visits the actors of a few vital alarms. None can end meanwhile, since it must first cancel its alarm.
  void for_vital(std::size_t most, const std::function<void(const detail::Cell&)>& visit);

  /// Whether they could all ring early and be set again on another worker.
  [[nodiscard]] bool can_move() noexcept;

  void shrink_to_fit() noexcept;

 private:
  struct Entry {
    platform::Time due;
    Alarm* alarm;
  };

  void remove(Alarm& alarm) noexcept;
  void settle(Entry entry, std::size_t position) noexcept;
  void place(Entry entry, std::size_t position) noexcept;

  platform::SpinLock lock_;
  std::vector<Entry> heap_;  // Not std::push_heap's, because an entry must know its position to be removed.
  std::size_t vital_ = 0;
  std::atomic<platform::Time> next_due_{platform::never};
};

}  // namespace tarry::scheduler
