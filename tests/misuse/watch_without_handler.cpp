// expect: tarry: the actor has no public on() that takes this message
// expect: Account
// expect: Terminated

#include <tarry/tarry.hpp>

struct Account {};

void misuse(tarry::Self<Account> self, tarry::AnyRef other) { self.watch(other); }
