#pragma once

#include <string_view>

namespace bench {

/// A line on standard error that says what is running, for as long as this object lives. Only a terminal gets it.
class Progress {
 public:
  explicit Progress(std::string_view text);
  ~Progress();

  Progress(const Progress&) = delete;
  Progress(Progress&&) = delete;
  Progress& operator=(const Progress&) = delete;
  Progress& operator=(Progress&&) = delete;
};

}  // namespace bench
