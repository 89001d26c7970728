// expect: tarry: the actor has no public on() that takes this message
// expect: Account
// expect: Balance

#include <tarry/tarry.hpp>

struct Deposit {
  long cents;
};

struct Balance {
  using Reply = long;
};

struct Account {
  void on(Deposit) {}
};

long misuse(tarry::Ref<Account> account) { return account.ask<Balance>().get().value(); }
