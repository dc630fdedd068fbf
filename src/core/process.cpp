#include "core/process.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <optional>
#include <sstream>
#include <thread>

namespace feedline {
namespace {

pid_t own_process = [] {
  pthread_atfork(nullptr, nullptr, [] { own_process = getpid(); });
  return getpid();
}();

bool lists_cpu(const std::string& names) {
  return ("," + names + ",").find(",cpu,") != std::string::npos;
}

// Lines are "number:controllers:path", and version 2 names no controller.
std::optional<std::string> own_cgroup(const std::string& proc, bool is_version_2) {
  std::ifstream file(proc + "/cgroup");
  for (std::string number, controllers, path; std::getline(file, number, ':') &&
                                              std::getline(file, controllers, ':') &&
                                              std::getline(file, path);) {
    if (is_version_2 ? controllers.empty() : lists_cpu(controllers)) return path;
  }
  return std::nullopt;
}

int64_t quota_cores(const std::string& folder) {
  int64_t quota = 0, period = 0;
  if (!(std::ifstream(folder + "/cpu.max") >> quota >> period)) {
    std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
    std::ifstream(folder + "/cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? (quota - 1) / period + 1 : INT32_MAX;
}

// In a container the mount shows only the groups from `root` down.
int64_t tightest_quota(const std::string& mount, std::string root, const std::string& group) {
  if (root == "/") root.clear();
  std::string below = (group + "/").starts_with(root + "/") ? group.substr(root.size()) : "";
  int64_t cores = quota_cores(mount);
  for (; below.starts_with('/'); below.resize(below.rfind('/'))) {
    cores = std::min(cores, quota_cores(mount + below));
  }
  return cores;
}

int affinity_cores() {
  std::array<cpu_set_t, 8> allowed{};  // One holds only 1,024 cores.
  if (sched_getaffinity(0, sizeof allowed, allowed.data()) != 0) {
    return static_cast<int>(std::thread::hardware_concurrency());
  }
  return CPU_COUNT_S(sizeof allowed, allowed.data());
}

}  // namespace

pid_t this_process() { return own_process; }

int cgroup_cores(const std::string& proc) {
  int64_t cores = INT32_MAX;
  std::ifstream mounts(proc + "/mountinfo");
  for (std::string line; std::getline(mounts, line);) {
    const size_t dash = line.find(" - cgroup");
    if (dash == std::string::npos) continue;
    std::string unused, root, mount, type, options;
    std::istringstream(line) >> unused >> unused >> unused >> root >> mount;
    std::istringstream(line.substr(dash)) >> unused >> type >> unused >> options;
    if (type != "cgroup2" && !lists_cpu(options)) continue;
    if (const auto group = own_cgroup(proc, type == "cgroup2")) {
      cores = std::min(cores, tightest_quota(mount, root, *group));
    }
  }
  return cores < INT32_MAX ? static_cast<int>(cores) : 0;
}

int usable_cores() {
  const int cores = affinity_cores(), quota = cgroup_cores();
  return std::max(1, quota > 0 ? std::min(cores, quota) : cores);
}

}  // namespace feedline
