#pragma once

#include <random>

#include "teller.hpp"

namespace bank {

/// Opens the accounts, and starts the ledger and the teller.
class Bank {
 public:
  static constexpr std::size_t account_count = 8;
  static constexpr Cents opening_balance = 10'000;

  explicit Bank(tarry::System& system) {
    while (accounts_.size() < account_count) accounts_.push_back(system.spawn<Account>(opening_balance));
    const tarry::Supervision supervision{.max_restarts = 1000, .backoff = {.min = 1ms, .max = 15ms}};
    ledger_ = system.spawn_supervised<Ledger>(supervision, {.name = "ledger"}, std::make_shared<Disk>());
    teller_ = system.spawn<Teller>(accounts_, ledger_);
  }

  /// Makes `count` random transfers at once, and waits for their verdicts.
  std::vector<Verdict> serve(int count) {
    std::vector<tarry::PendingReply<Verdict>> pending;
    for (int sent = 0; sent < count; ++sent) {
      const Transfer transfer{random_() % account_count, random_() % account_count, amounts_(random_)};
      pending.push_back(teller_.ask<Transfer>(transfer));
    }
    std::vector<Verdict> verdicts(pending.size());
    std::ranges::transform(pending, verdicts.begin(), [](auto& reply) { return reply.get().value(); });
    return verdicts;
  }

  /// Returns the money in the bank. Throws unless each balance is what the ledger says.
  [[nodiscard]] Cents audit() const {
    std::vector<Cents> expected(account_count, opening_balance);
    for (const auto& [id, entry] : ledger_.ask<ReadEntries>().get().value()) {
      if (entry.verdict != Verdict::paid) continue;
      expected[entry.from] -= entry.amount;
      expected[entry.to] += entry.amount;
    }
    Cents total = 0;
    for (std::size_t number = 0; number < account_count; ++number) {
      const Cents balance = accounts_[number].ask<Balance>().get().value();
      if (balance != expected[number]) throw std::runtime_error{"an account disagrees with the ledger"};
      total += balance;
    }
    return total;
  }

 private:
  std::vector<tarry::Ref<Account>> accounts_;
  tarry::Ref<Ledger> ledger_;
  tarry::Ref<Teller> teller_;
  std::mt19937 random_;
  std::uniform_int_distribution<Cents> amounts_{1, opening_balance / 2};
};

}  // namespace bank
