#pragma once

#include "ledger.hpp"

namespace bank {

using namespace std::chrono_literals;

struct Transfer {
  using Reply = Verdict;
  std::size_t from;
  std::size_t to;
  Cents amount;
};

/// Moves money between accounts, and has the ledger decide whether each transfer stands.
class Teller {
 public:
  static constexpr bool reentrant = true;

  Teller(std::vector<tarry::Ref<Account>> accounts, tarry::Address<Record> ledger)
      : accounts_{std::move(accounts)}, ledger_{ledger} {}

  tarry::Task<Verdict> on(Transfer transfer) {
    if (transfer.amount <= 0) throw std::invalid_argument{"the amount must be positive"};
    const tarry::Ref<Account> payer = accounts_.at(transfer.from);
    const tarry::Ref<Account> payee = accounts_.at(transfer.to);

    const tarry::Result<bool> covered = co_await payer.ask<Withdraw>(transfer.amount);
    if (!covered.value()) co_return Verdict::refused;

    const Entry entry{next_id_++, transfer.from, transfer.to, transfer.amount, Verdict::paid};
    const Verdict verdict = co_await settle(entry);
    (verdict == Verdict::paid ? payee : payer).tell(Deposit{transfer.amount});
    co_return verdict;
  }

 private:
  // An ask that failed may have been written or not. Trying to cancel the entry finds out.
  tarry::Task<Verdict> settle(Entry entry) {
    for (;; entry.verdict = Verdict::cancelled) {
      const tarry::Result<Verdict> verdict = co_await ledger_.ask<Record>(entry).within(patience);
      if (verdict || verdict.error().code == tarry::Errc::stopped) co_return verdict.value();
    }
  }

  static constexpr auto patience = 10ms;

  std::vector<tarry::Ref<Account>> accounts_;
  tarry::Address<Record> ledger_;
  long next_id_ = 0;
};

}  // namespace bank
