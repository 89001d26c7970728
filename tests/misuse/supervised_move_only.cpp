// expect: tarry: the arguments of a supervised actor must be copyable
// expect: Account

#include <tarry/tarry.hpp>

#include <memory>

struct Account {
  explicit Account(std::unique_ptr<long>);
};

void misuse(tarry::System& system) { system.spawn_supervised<Account>({}, std::make_unique<long>()); }
