#pragma once

#include <sys/types.h>

#include <string>

namespace feedline {

/// `getpid`, without the system call, which would be felt at a few microseconds an iteration.
pid_t this_process();

/// The cores that the process may use, by its affinity mask and its cgroups' quotas.
int usable_cores();

/// The tightest CPU quota of the process's cgroup and those above it, in cores, rounded up; 0 if
/// there is none. `proc` holds the files "cgroup" and "mountinfo".
int cgroup_cores(const std::string& proc = "/proc/self");

}  // namespace feedline
