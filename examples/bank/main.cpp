#include <cstdlib>
#include <iostream>

#include "bank.hpp"

int main() {
  using bank::Bank;
  using bank::Cents;
  using bank::Verdict;

  tarry::System system;
  Bank bank{system};
  std::map<Verdict, int> counts;
  for (int round = 0; round < 20; ++round) {
    for (const Verdict verdict : bank.serve(5)) ++counts[verdict];
  }
  const Cents total = bank.audit();
  std::cout << counts[Verdict::paid] << " paid, " << counts[Verdict::cancelled] << " cancelled, "
            << counts[Verdict::refused] << " refused; the bank holds " << total << " cents\n";
  return total == Bank::opening_balance * Cents{Bank::account_count} ? EXIT_SUCCESS : EXIT_FAILURE;
}
