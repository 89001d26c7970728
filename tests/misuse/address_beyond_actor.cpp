// expect: tarry: the actor has no public on() that takes this message
// expect: Account
// expect: Withdraw

#include <tarry/tarry.hpp>

struct Deposit {
  long cents;
};

struct Withdraw {};

struct Account {
  void on(Deposit) {}
};

tarry::Address<Deposit, Withdraw> misuse(tarry::Ref<Account> account) { return account; }
