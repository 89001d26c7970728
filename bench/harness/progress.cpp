#include "harness/progress.hpp"

#include <unistd.h>

#include <iostream>

namespace bench {
namespace {

void replace_line(std::string_view text) {
  if (isatty(STDERR_FILENO) != 0) {
    std::cerr << "\r\x1b[K" << text;
  }
}

}  // namespace

Progress::Progress(std::string_view text) { replace_line(text); }

Progress::~Progress() { replace_line(""); }

}  // namespace bench
