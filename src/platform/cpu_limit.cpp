// The file formats are those of cgroups(7) and proc(5).

#include "platform/cpu_limit.hpp"

#include "platform/affinity.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace tarry::platform {
namespace {

namespace fs = std::filesystem;

enum class CgroupVersion { v1, v2 };

struct Cgroup {
  CgroupVersion version;
  fs::path path;
};

struct Mount {
  fs::path top;  // The cgroup that appears at `point`. A container is often shown only its own.
  fs::path point;
  std::string type;
  std::string options;
};

bool lists_cpu(const std::string& controllers) { return ("," + controllers + ",").find(",cpu,") != std::string::npos; }

// A controller belongs to one hierarchy: to version 2, unless one of version 1 lists it.
std::optional<Cgroup> find_cpu_cgroup(const fs::path& root) {
  std::ifstream file{root / "proc/self/cgroup"};
  std::optional<Cgroup> unified;
  std::string hierarchy;
  std::string controllers;
  std::string path;
  while (std::getline(file, hierarchy, ':') && std::getline(file, controllers, ':') && std::getline(file, path)) {
    if (lists_cpu(controllers)) return Cgroup{CgroupVersion::v1, path};
    if (hierarchy == "0") unified = Cgroup{CgroupVersion::v2, path};
  }
  return unified;
}

// In mountinfo, white space and backslashes in a path are a backslash and three octal digits.
std::string unescape(std::string path) {
  for (auto at = path.find('\\'); at != std::string::npos && at + 4 <= path.size(); at = path.find('\\', at + 1)) {
    unsigned char code = '\\';
    std::from_chars(&path[at + 1], &path[at + 4], code, 8);
    path.replace(at, 4, 1, static_cast<char>(code));
  }
  return path;
}

// The fields are: ID, parent, device, top, point, any number of others, "-", type, source, options.
std::optional<Mount> parse_cgroup_mount(const std::string& line) {
  const auto separator = line.find(" - cgroup");
  if (separator == std::string::npos) return std::nullopt;
  std::string skipped;
  std::string top;
  std::string point;
  std::string type;
  std::istringstream{line} >> skipped >> skipped >> skipped >> top >> point;
  std::istringstream{line.substr(separator)} >> skipped >> type;
  return Mount{unescape(top), unescape(point), type, line.substr(line.rfind(' ') + 1)};
}

bool holds_cpu_files(const Mount& mount, CgroupVersion version) {
  return version == CgroupVersion::v2 ? mount.type == "cgroup2" : mount.type == "cgroup" && lists_cpu(mount.options);
}

// No limit is "max" in version 2, which reads as 0, and -1 in version 1.
std::optional<double> read_quota(const fs::path& folder, CgroupVersion version) {
  double quota = 0;
  double period = 0;
  if (version == CgroupVersion::v2) {
    std::ifstream{folder / "cpu.max"} >> quota >> period;
  } else {
    std::ifstream{folder / "cpu.cfs_quota_us"} >> quota;
    std::ifstream{folder / "cpu.cfs_period_us"} >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return quota / period;
}

// The folders of `cgroup` and of those of its ancestors that `mount` shows.
std::vector<fs::path> ancestry(const Cgroup& cgroup, const Mount& mount) {
  const fs::path below = cgroup.path.lexically_relative(mount.top);
  if (below.empty() || *below.begin() == "..") return {};
  std::vector<fs::path> folders{mount.point};
  if (below == ".") return folders;
  for (const fs::path& name : below) folders.push_back(folders.back() / name);
  return folders;
}

std::optional<double> tightest_quota(const fs::path& root) {
  const std::optional<Cgroup> cgroup = find_cpu_cgroup(root);
  if (!cgroup) return std::nullopt;
  std::optional<double> tightest;
  std::ifstream mounts{root / "proc/self/mountinfo"};
  for (std::string line; std::getline(mounts, line);) {
    const std::optional<Mount> mount = parse_cgroup_mount(line);
    if (!mount || !holds_cpu_files(*mount, cgroup->version)) continue;
    for (const fs::path& folder : ancestry(*cgroup, *mount)) {
      const std::optional<double> quota = read_quota(root / folder.relative_path(), cgroup->version);
      if (quota && (!tightest || *quota < *tightest)) tightest = quota;
    }
  }
  return tightest;
}

}  // namespace

unsigned CpuLimit::workers() const {
  const double usable = std::min<double>(cpus, std::ceil(quota.value_or(cpus)));
  return static_cast<unsigned>(std::max(1.0, usable));
}

CpuLimit cpu_limit(const fs::path& root) {
  return {.cpus = static_cast<unsigned>(allowed_cpus().size()), .quota = tightest_quota(root)};
}

}  // namespace tarry::platform
