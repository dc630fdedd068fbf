#include "core/process.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

namespace feedline {
namespace {

class Cgroups : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(folder_); }

  void write(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name) << text;
  }

  void mount(const std::string& root, const std::string& name, const std::string& kind) {
    mounts_ += "30 20 0:30 " + root + " " + (folder_ / name).string() + " rw shared:4 - " + kind;
    write("mountinfo", mounts_ += "\n");
  }

  int cores() const { return cgroup_cores(folder_.string()); }

 private:
  std::filesystem::path folder_ = testing::TempDir() + "cgroups" + std::to_string(getpid());
  std::string mounts_ = "20 1 8:1 / / rw - ext4 /dev/sda rw\n";
};

TEST_F(Cgroups, TheTightestOfNestedGroupsCounts) {
  EXPECT_EQ(cores(), 0);
  mount("/", "v2", "cgroup2 cgroup2 rw");
  write("cgroup", "0::/job/step:1/task\n");
  write("v2/job/step:1/task/cpu.max", "max 100000\n");
  write("v2/other/cpu.max", "100000 100000\n");
  EXPECT_EQ(cores(), 0);
  write("v2/job/step:1/cpu.max", "800000 100000\n");
  EXPECT_EQ(cores(), 8);
  write("v2/job/cpu.max", "250000 100000\n");
  EXPECT_EQ(cores(), 3);
}

TEST_F(Cgroups, AContainerOfVersion1SeesOnlyItsOwnGroups) {
  mount("/docker/abc", "set", "cgroup cgroup rw,cpuset");
  mount("/docker/abc", "cpu,cpuacct", "cgroup cgroup rw,cpu,cpuacct");
  write("cgroup", "5:cpuset:/docker/abc\n4:cpu,cpuacct:/docker/abc/inner\n0::/\n");
  write("cpu,cpuacct/cpu.cfs_period_us", "50000\n");
  write("cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(cores(), 0);
  write("cpu,cpuacct/cpu.cfs_quota_us", "200000\n");
  EXPECT_EQ(cores(), 4);
  write("cpu,cpuacct/inner/cpu.cfs_period_us", "100000\n");
  write("cpu,cpuacct/inner/cpu.cfs_quota_us", "1000\n");
  EXPECT_EQ(cores(), 1);
}

}  // namespace
}  // namespace feedline
