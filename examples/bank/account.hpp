#pragma once

#include <tarry/tarry.hpp>

namespace bank {

using Cents = long;

struct Deposit {
  Cents amount;
};

struct Withdraw {
  using Reply = bool;  // Whether the balance covered it.
  Cents amount;
};

struct Balance {
  using Reply = Cents;
};

class Account {
 public:
  explicit Account(Cents opening) : balance_{opening} {}

  void on(Deposit deposit) { balance_ += deposit.amount; }

  bool on(Withdraw withdrawal) {
    if (withdrawal.amount > balance_) return false;
    balance_ -= withdrawal.amount;
    return true;
  }

  Cents on(Balance) const { return balance_; }

 private:
  Cents balance_;
};

}  // namespace bank
