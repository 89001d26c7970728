// How much CPU this process may use.

#pragma once

#include <filesystem>
#include <optional>

namespace tarry::platform {

struct CpuLimit {
  /// The CPUs in the calling thread's affinity mask.
  unsigned cpus = 1;
  /// The tightest cgroup quota on this process or above it, in CPUs. Empty when there is none.
  std::optional<double> quota;

  /// How many workers the limit can keep busy: at least one, and a fraction of a CPU counts as one.
  [[nodiscard]] unsigned workers() const;
};

/// Reads the limit from the kernel. `root` is the folder that holds proc/ and the cgroup mounts.
/// A file that is missing or malformed sets no quota.
CpuLimit cpu_limit(const std::filesystem::path& root = "/");

}  // namespace tarry::platform
