// Makes tarry-bench a driver, so that Tarry is timed in a process of its own, exactly as its peers are.
#include <vector>

#include "commands/commands.hpp"
#include "programs/workloads.hpp"

namespace bench {

int driver_main(int argc, const char* const* argv) {
  std::vector<driver::Form> forms;
  for (const Program& program : programs) {
    forms.push_back({program.workload, "default", [&program] { return program.run({}); }});
    forms.push_back({program.workload, "1w", [&program] { return program.run({.max_workers = 1}); }});
  }
  return driver::main(argc, argv, "tarry", TARRY_VERSION, forms);
}

}  // namespace bench
