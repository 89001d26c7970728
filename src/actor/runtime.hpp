#pragma once

#include "actor/generations.hpp"
#include "actor/journal.hpp"
#include "actor/names.hpp"
#include "actor/topics.hpp"
#include "platform/spin_lock.hpp"
#include "scheduler/dispatcher.hpp"

#include <tarry/detail/spawn.hpp>
#include <tarry/settings.hpp>
#include <tarry/shutdown_report.hpp>

namespace tarry::detail {

/// What is behind a `System`.
class Runtime final : public scheduler::Host {
 public:
  Runtime(Settings settings, std::unique_ptr<scheduler::Driver> driver);
  ~Runtime();

  /// The runtime whose worker the calling thread runs, or null.
  static Runtime* current() noexcept {
    const scheduler::Worker* const worker = scheduler::Worker::current();
    return worker != nullptr ? static_cast<Runtime*>(&worker->dispatcher().host()) : nullptr;
  }

  [[nodiscard]] Journal& journal() noexcept { return journal_; }
  [[nodiscard]] Names& names() noexcept { return names_; }
  [[nodiscard]] Topics& topics() noexcept { return topics_; }
  [[nodiscard]] scheduler::Dispatcher& dispatcher() noexcept { return dispatcher_; }
  [[nodiscard]] const std::shared_ptr<scheduler::Idling>& idling() const noexcept { return idling_; }
  [[nodiscard]] bool is_shutting_down() const noexcept { return shutting_down_.load(std::memory_order_relaxed); }
  [[nodiscard]] std::string describe(const Cell& cell) const override;
  void log(LogLevel level, std::string_view text) noexcept override { journal_.log(level, text); }

  // spawn.cpp
  Handle start(Cell* parent, const ActorType& type, Message* first, const SpawnOptions* options,
               const Restartable* restartable);

  // shutdown.cpp
  ShutdownReport shut_down(platform::Duration timeout);
  void count_cancelled_timers(std::size_t count) noexcept {
    if (is_shutting_down()) cancelled_timers_.fetch_add(count, std::memory_order_relaxed);
  }

 private:
  // spawn.cpp
  Names::Claim apply(const SpawnOptions& options, const Restartable* restartable, Message* first, Cell& cell,
                     Body& body);
  [[nodiscard]] scheduler::Worker* choose_home(const SpawnOptions& options, Body& body);
  [[nodiscard]] Handle anchor_of(const Cell& cell) const noexcept override;
  void open(Cell& cell, Message* first, scheduler::Worker* home) noexcept;

  // gate.cpp
  void divert(Cell& cell, Message* message) noexcept override;
  void continue_turn(Cell& cell) noexcept override;
  void continue_gated(Cell& cell) noexcept;

  // timers.cpp
  void ring(Handle actor, Home* here) noexcept override;

  // supervision.cpp
  void fail(Cell& cell, const Kind& kind) noexcept override;
  void continue_restarting(Cell& cell) noexcept;
  void log_exception(const Cell& cell, std::string_view where, std::string_view consequence) noexcept;

  // stop.cpp
  static void stop_unconstructed(Cell& cell) noexcept;
  void continue_stopping(Cell& cell) noexcept;
  void take_stopping_steps(Cell& cell) noexcept;
  static void wind_up(Extras& extras) noexcept;
  void destruct(Cell& cell) noexcept;
  void bury(Cell& cell, Home& here) noexcept override;

  // shutdown.cpp
  bool drain(platform::Time deadline);
  void abandon(Cell& cell, const Kind& next) noexcept override;
  [[nodiscard]] bool has_actors();
  [[nodiscard]] std::vector<Handle> top_level();

  const std::unique_ptr<scheduler::Driver> driver_;
  const Settings settings_;
  Topics topics_;
  Journal journal_{settings_.log, topics_};
  std::atomic<bool> shutting_down_{false};
  std::atomic<std::uint64_t> cancelled_timers_{0};
  Names names_;
  alignas(cache_line) platform::SpinLock root_lock_;
  Body root_;  ///< The parent of the top-level actors.
  std::vector<std::string> interrupted_;
  std::shared_ptr<scheduler::Idling> idling_;  ///< The dispatcher's, for visitors by generation, who may outlast it.
  alignas(cache_line) Generations generations_{*this};
  scheduler::Dispatcher dispatcher_{*this, settings_, driver_.get()};
};

}  // namespace tarry::detail
