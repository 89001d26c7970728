#pragma once

#include "drivers/load.hpp"

namespace bench {

/// The ask workload with no runtime: a thread behind two queues, each a mutex and a condition variable.
driver::Latency serve_by_plain_queue(const driver::Load& load);

}  // namespace bench
