// expect: tarry: the actor has no public on() that takes this message
// expect: Account
// expect: Audit

#include <tarry/tarry.hpp>

struct Audit {};
struct Account {};

void misuse(tarry::Self<Account> self) { self.after(std::chrono::seconds{1}, Audit{}); }
