// One workload, run by Tarry and its rivals in interleaved rounds.
#pragma once

#include <string>
#include <vector>

#include "drivers/workloads.hpp"
#include "harness/driver.hpp"
#include "harness/report.hpp"
#include "harness/rounds.hpp"

namespace bench {

/// A runtime, or another build of Tarry, under a label that no other has.
struct Runtime {
  std::string label;
  Driver driver;
};

/// A runtime in one form. Its values are in nanoseconds per unit.
struct Entry : Entrant {
  std::string runtime;
  std::string form;
  bool is_peer = false;
};

struct Contest {
  workloads::Workload workload;
  Entry tarry;
  Entry control;  ///< The same again, to show how far equals differ.
  Entry one_worker;
  std::vector<Entry> rivals{};        ///< Each in its best form.
  std::vector<Entry> failed_forms{};  ///< Those that failed in the trial.
  std::vector<Entry> bare_threads{};  ///< One and two of them, for pi on a machine with two CPUs.
};

/// Finds each rival's best form in a trial, then runs the rounds. The runtimes must outlive the result.
Contest hold_contest(const workloads::Workload& workload, const Runtime& tarry, const std::vector<Runtime>& rivals,
                     int rounds);

/// Every timing, each workload's ratios, and their geometric means.
Report summarise(const std::vector<Contest>& contests);

}  // namespace bench
