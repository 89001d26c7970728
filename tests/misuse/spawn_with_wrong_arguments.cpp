// expect: tarry: the actor has no public constructor that takes these arguments
// expect: Account

#include <tarry/tarry.hpp>

struct Account {
  explicit Account(long) {}
};

void misuse(tarry::System& system) { system.spawn<Account>("plenty"); }
