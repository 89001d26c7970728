// expect: tarry: a coroutine handler must take its message by value
// expect: Account
// expect: Deposit

#include <tarry/tarry.hpp>

struct Deposit {};

struct Account {
  tarry::Task<> on(const Deposit&);
};

void misuse(tarry::Ref<Account> account) { account.tell(Deposit{}); }
