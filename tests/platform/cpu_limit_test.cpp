#include "platform/cpu_limit.hpp"

#include <gtest/gtest.h>
#include <sched.h>

#include <cstdlib>
#include <fstream>
#include <string>
#include <thread>

namespace tarry::platform {
namespace {

namespace fs = std::filesystem;

constexpr const char* v2_mount =
    "22 1 8:1 / / rw,relatime shared:1 - ext4 /dev/sda1 rw\n"
    "30 22 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n";

constexpr const char* hybrid_mounts =
    "31 30 0:27 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw\n"
    "32 30 0:28 / /sys/fs/cgroup/cpuset rw - cgroup cgroup rw,cpuset\n"
    "33 30 0:29 / /sys/fs/cgroup/cpu,cpuacct rw shared:9 master:2 - cgroup cgroup rw,cpu,cpuacct\n";

class CgroupQuota : public testing::Test {
 protected:
  void SetUp() override {
    std::string pattern = fs::temp_directory_path() / "tarry-cgroup-XXXXXX";
    ASSERT_NE(mkdtemp(pattern.data()), nullptr);
    root_ = pattern;
  }

  void TearDown() override { fs::remove_all(root_); }

  void write(const fs::path& file, const std::string& text) const {
    fs::create_directories((root_ / file).parent_path());
    std::ofstream{root_ / file} << text;
  }

  void join(const std::string& cgroups, const std::string& mounts) const {
    write("proc/self/cgroup", cgroups);
    write("proc/self/mountinfo", mounts);
  }

  void write_v1(const fs::path& folder, const std::string& quota) const {
    write(folder / "cpu.cfs_quota_us", quota + "\n");
    write(folder / "cpu.cfs_period_us", "100000\n");
  }

  [[nodiscard]] std::optional<double> quota() const { return cpu_limit(root_).quota; }

 private:
  fs::path root_;
};

TEST_F(CgroupQuota, IsAbsentWithoutProc) { EXPECT_EQ(quota(), std::nullopt); }

TEST_F(CgroupQuota, ComesFromTheRootOfACgroupNamespace) {
  join("0::/\n", v2_mount);
  write("sys/fs/cgroup/cpu.max", "25000 50000\n");
  EXPECT_EQ(quota(), 0.5);
}

TEST_F(CgroupQuota, IsTheTightestAmongAncestorsAndIgnoresSiblings) {
  join("0::/pods/web:1/app\n", v2_mount);
  write("sys/fs/cgroup/pods/cpu.max", "800000 100000\n");
  write("sys/fs/cgroup/pods/web:1/cpu.max", "150000 100000\n");
  write("sys/fs/cgroup/pods/web:1/app/cpu.max", "400000 100000\n");
  write("sys/fs/cgroup/pods/batch/cpu.max", "10000 100000\n");
  EXPECT_EQ(quota(), 1.5);
}

TEST_F(CgroupQuota, IsAbsentWhenUnlimitedOrMalformed) {
  join("0::/app\n", v2_mount);
  for (const char* text : {"max 100000\n", "", "50000\n", "50000 0\n", "half a core\n"}) {
    write("sys/fs/cgroup/app/cpu.max", text);
    EXPECT_EQ(quota(), std::nullopt) << text;
  }
}

TEST_F(CgroupQuota, ComesFromTheCpuHierarchyOfVersion1) {
  join("0::/other\n5:cpuset:/other\n4:cpu,cpuacct:/jobs/app\n", hybrid_mounts);
  write_v1("sys/fs/cgroup/cpu,cpuacct", "-1");
  write_v1("sys/fs/cgroup/cpu,cpuacct/jobs", "150000");
  write_v1("sys/fs/cgroup/cpu,cpuacct/jobs/app", "-1");
  write_v1("sys/fs/cgroup/cpu,cpuacct/other", "10000");
  write_v1("sys/fs/cgroup/cpuset/jobs", "10000");
  EXPECT_EQ(quota(), 1.5);
}

TEST_F(CgroupQuota, IsFoundWhenAContainerSeesOnlyItsOwnSubtree) {
  join("4:cpu:/docker/f00d/app\n", "33 30 0:29 /docker/f00d /sys/fs/cgroup/cpu ro - cgroup cgroup rw,cpu\n");
  write_v1("sys/fs/cgroup/cpu", "300000");
  EXPECT_EQ(quota(), 3.0);
  write_v1("sys/fs/cgroup/cpu/app", "50000");
  EXPECT_EQ(quota(), 0.5);
}

TEST_F(CgroupQuota, IgnoresAMountOfAnotherSubtree) {
  join("4:cpu:/docker/f00d2\n", "33 30 0:29 /docker/f00d /sys/fs/cgroup/cpu ro - cgroup cgroup rw,cpu\n");
  write_v1("sys/fs/cgroup/cpu", "50000");
  EXPECT_EQ(quota(), std::nullopt);
}

TEST_F(CgroupQuota, IsFoundUnderEscapedPaths) {
  join("0::/a\\x2db.scope\n", "30 22 0:26 /a\\134x2db.scope /my\\040groups rw - cgroup2 none rw\n");
  write("my groups/cpu.max", "200000 100000\n");
  EXPECT_EQ(quota(), 2.0);
}

TEST(CpuLimit, WorkersRoundTheQuotaUpWithinTheMask) {
  EXPECT_EQ((CpuLimit{.cpus = 8}).workers(), 8U);
  EXPECT_EQ((CpuLimit{.cpus = 8, .quota = 0.5}).workers(), 1U);
  EXPECT_EQ((CpuLimit{.cpus = 8, .quota = 1.5}).workers(), 2U);
  EXPECT_EQ((CpuLimit{.cpus = 8, .quota = 2.0}).workers(), 2U);
  EXPECT_EQ((CpuLimit{.cpus = 2, .quota = 1e12}).workers(), 2U);
  EXPECT_EQ((CpuLimit{.cpus = 0}).workers(), 1U);
}

TEST(CpuLimit, FollowsTheAffinityMask) {
  // On a thread of its own, so that later tests keep the whole mask.
  std::thread{[] {
    cpu_set_t mask;
    ASSERT_EQ(sched_getaffinity(0, sizeof mask, &mask), 0);
    EXPECT_EQ(cpu_limit().cpus, static_cast<unsigned>(CPU_COUNT(&mask)));

    CPU_ZERO(&mask);
    CPU_SET(sched_getcpu(), &mask);
    ASSERT_EQ(sched_setaffinity(0, sizeof mask, &mask), 0);
    EXPECT_EQ(cpu_limit().cpus, 1U);
    EXPECT_EQ(cpu_limit().workers(), 1U);
  }}.join();
}

}  // namespace
}  // namespace tarry::platform
