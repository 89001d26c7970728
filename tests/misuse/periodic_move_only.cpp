// expect: tarry: the message of a periodic timer must be copyable
// expect: Account
// expect: Audit

#include <tarry/tarry.hpp>

#include <memory>

struct Audit {
  std::unique_ptr<int> period;
};

struct Account {
  void on(Audit);
};

void misuse(tarry::Self<Account> self) { self.every(std::chrono::seconds{1}, Audit{}); }
