#pragma once

#include "actor/generations.hpp"
#include "actor/journal.hpp"
#include "actor/names.hpp"
#include "platform/spin_lock.hpp"
#include "scheduler/dispatcher.hpp"

#include <tarry/detail/body.hpp>
#include <tarry/settings.hpp>
#include <tarry/spawn_options.hpp>

namespace tarry::detail {

/// What is behind a `System`.
class Runtime final : public scheduler::Host {
 public:
  // runtime.cpp: its own life.
  explicit Runtime(Settings settings);
  ~Runtime();

  /// The runtime whose worker the calling thread runs, or null.
  static Runtime* current() noexcept {
    const scheduler::Worker* const worker = scheduler::Worker::current();
    return worker != nullptr ? static_cast<Runtime*>(&worker->dispatcher().host()) : nullptr;
  }

  [[nodiscard]] Journal& journal() noexcept { return journal_; }
  [[nodiscard]] scheduler::Dispatcher& dispatcher() noexcept { return dispatcher_; }
  [[nodiscard]] bool is_shutting_down() const noexcept { return shutting_down_.load(std::memory_order_relaxed); }
  [[nodiscard]] std::string describe(const Cell& cell) const override;
  void log(LogLevel level, std::string_view text) noexcept override { journal_.log(level, text); }

  // spawn.cpp: how an actor starts.
  Handle start(Cell* parent, const ActorType& type, Message* first, const SpawnOptions* options);
  [[nodiscard]] Handle anchor_of(const Cell& cell) const noexcept override;

  // stop.cpp: how it ends.
  void divert(Cell& cell, Message* message) noexcept override;
  void fail(Cell& cell, const Kind& kind) noexcept override;
  void continue_stopping(Cell& cell) noexcept override;
  void bury(Cell& cell, Home& here) noexcept override;

 private:
  void wait_until_quiet();
  [[nodiscard]] bool stop_top_level();
  [[nodiscard]] scheduler::Worker* apply(const SpawnOptions& options, Body& body);
  void open(Cell& cell, Message* first, scheduler::Worker* home) noexcept;
  void log_exception(const Cell& cell, std::string_view where, std::string_view consequence) noexcept;

  const Settings settings_;
  Journal journal_{settings_.log};
  std::atomic<bool> shutting_down_{false};
  Names names_;
  alignas(cache_line) platform::SpinLock root_lock_;
  Body root_;  ///< The parent of the top-level actors.
  alignas(cache_line) Generations generations_{*this};
  scheduler::Dispatcher dispatcher_{*this, settings_};
};

/// Sends through the private lane. The caller is inside `home`, where the cell lives.
void send_private(Home& home, Cell& cell, Message* message) noexcept;

/// Sends through the shared lane. Returns false if the message became a dead letter.
bool send_shared(Cell& cell, Message* message) noexcept;

/// Queues a stop behind the actor's mail.
void send_stop(Handle actor);

/// Destroys the payload of a message that will never be handled, and counts it if it is a user's.
void discard_undelivered(Message* message) noexcept;

/// Whether the calling thread is in a turn of this actor.
inline bool is_own_turn(Handle actor) noexcept {
  return context.cell == actor.cell && without_phase(context.accepted) == actor.generation;
}

}  // namespace tarry::detail
