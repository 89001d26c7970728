#pragma once

#include <cstddef>

namespace tarry::detail {

/// The size at which to sweep a table next, once a sweep has left `kept` entries. Sweeping then costs a constant for
/// each insertion, and the dead never far outnumber the living.
constexpr std::size_t next_sweep_at(std::size_t kept) noexcept { return 2 * kept + 16; }

}  // namespace tarry::detail
