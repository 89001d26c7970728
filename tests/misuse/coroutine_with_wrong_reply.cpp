// expect: tarry: the handler must return the message's Reply
// expect: Account
// expect: Balance

#include <tarry/tarry.hpp>

struct Balance {
  using Reply = long;
};

struct Account {
  tarry::Task<std::string> on(Balance);
};

void misuse(tarry::Ref<Account> account) { account.tell(Balance{}); }
