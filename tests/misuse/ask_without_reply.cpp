// expect: tarry: a message that is asked needs `using Reply = ...;`
// expect: Account
// expect: Deposit

#include <tarry/tarry.hpp>

struct Deposit {
  long cents;
};

struct Account {
  void on(Deposit) {}
};

void misuse(tarry::Ref<Account> account) { account.ask<Deposit>(250).get(); }
