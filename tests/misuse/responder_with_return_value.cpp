// expect: tarry: a handler that takes a Responder must return void
// expect: Account
// expect: Balance

#include <tarry/tarry.hpp>

struct Balance {
  using Reply = long;
};

struct Account {
  long on(Balance, tarry::Responder<long>);
};

void misuse(tarry::Ref<Account> account) { account.tell(Balance{}); }
