// expect: tarry: the handler must return the message's Reply, or a Result of it
// expect: Account
// expect: Balance

#include <tarry/tarry.hpp>

struct Balance {
  using Reply = long;
};

struct Account {
  const char* on(Balance) { return "plenty"; }
};

long misuse(tarry::Ref<Account> account) { return account.ask<Balance>().get().value(); }
