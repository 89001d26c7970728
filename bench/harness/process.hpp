#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

namespace bench {

/// Runs a program, the first word of `command`, and returns its standard output.
/// Throws if it cannot start, crashes, exits with an error, or has to be killed at the time limit.
std::string run_process(std::vector<std::string> command, std::chrono::milliseconds time_limit);

/// The file of the running program.
std::filesystem::path own_path();

}  // namespace bench
