// Tarry's version of the nine workloads of drivers/workloads.hpp. Each function is one whole run.
//
// A workload that has a counterpart in Savina shares its file, and its actors as far as their protocols agree.
#pragma once

#include <tarry/settings.hpp>

#include <array>

#include "drivers/protocol.hpp"
#include "drivers/workloads.hpp"

namespace bench {

driver::Sample run_pingpong(const tarry::Settings& settings);
driver::Sample run_ring(const tarry::Settings& settings);
driver::Sample run_forkjoin(const tarry::Settings& settings);
driver::Sample run_counting(const tarry::Settings& settings);
driver::Sample run_create(const tarry::Settings& settings);
driver::Sample run_skynet(const tarry::Settings& settings);
driver::Sample run_big(const tarry::Settings& settings);
driver::Sample run_chameneos(const tarry::Settings& settings);
driver::Sample run_pi(const tarry::Settings& settings);

struct Program {
  workloads::Workload workload;
  driver::Sample (*run)(const tarry::Settings&);
};

inline constexpr std::array programs{
    Program{workloads::pingpong::workload, run_pingpong},
    Program{workloads::ring::workload, run_ring},
    Program{workloads::forkjoin::workload, run_forkjoin},
    Program{workloads::counting::workload, run_counting},
    Program{workloads::create::workload, run_create},
    Program{workloads::skynet::workload, run_skynet},
    Program{workloads::big::workload, run_big},
    Program{workloads::chameneos::workload, run_chameneos},
    Program{workloads::pi::workload, run_pi},
};

}  // namespace bench
