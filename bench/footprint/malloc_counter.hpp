#pragma once

#include <cstdint>

namespace bench {

/// Calls of malloc and its relatives, by any thread or library. Only differences mean anything.
/// Linking this slows every allocation, so it stays out of the programs that are timed.
std::int64_t malloc_calls();

}  // namespace bench
