// expect: tarry: the address does not take this message
// expect: Deposit
// expect: Withdraw

#include <tarry/tarry.hpp>

struct Deposit {
  long cents;
};

struct Withdraw {};

tarry::Address<Deposit, Withdraw> misuse(tarry::Address<Deposit> account) { return account; }
