// The README's program on CAF 0.17, for scripts/compile-time.
#include <caf/actor_system.hpp>
#include <caf/actor_system_config.hpp>
#include <caf/event_based_actor.hpp>
#include <caf/scoped_actor.hpp>
#include <caf/send.hpp>
#include <iostream>

using Deposit = caf::atom_constant<caf::atom("deposit")>;
using Balance = caf::atom_constant<caf::atom("balance")>;

int main() {
  caf::actor_system_config config;
  caf::actor_system system{config};
  const caf::actor account = system.spawn([] {
    const auto cents = std::make_shared<long>();
    return caf::behavior{[=](Deposit, long more) { *cents += more; }, [=](Balance) { return *cents; }};
  });
  const caf::scoped_actor self{system};
  self->send(account, Deposit::value, 250L);
  self->request(account, caf::infinite, Balance::value)
      .receive([](long cents) { std::cout << cents << '\n'; }, [](const caf::error&) {});
}
