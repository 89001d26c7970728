// The rule of Kontraktor 2.0, which counts messages and knows nothing of what they cost.
#pragma once

#include "policy/survey.hpp"

namespace tarry::policy {

/// A worker that has handled `threshold` messages without a rest hands its most backlogged actors to an unused worker,
/// or else to the least backlogged one, for as long as its own backlog stays the larger.
Plan balance_by_count(const Survey& survey, unsigned threshold);

}  // namespace tarry::policy
