#include "core/exhaustion.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <new>
#include <system_error>

#include "core/fail.h"

namespace feedline {
namespace {

size_t descriptor_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  return limit.rlim_cur;
}

}  // namespace

void fail_system(std::string_view action, int code) {
  const bool is_exhaustion = code == EMFILE || code == ENFILE || code == ENOMEM;
  fail(is_exhaustion ? ErrorKind::out_of_memory : ErrorKind::bad_data, "cannot {}: {}{}", action,
       std::generic_category().message(code),
       code == EMFILE ? fmt::format("; raise `ulimit -n`, which is {}", descriptor_limit()) : "");
}

void check_spare_descriptors(std::string_view action) {
  std::array<int, 8> probes{};
  int code = 0;
  for (int& probe : probes) {
    probe = open("/", O_PATH | O_CLOEXEC);
    if (probe < 0) code = errno;
  }
  for (const int probe : probes) {
    if (probe >= 0) close(probe);
  }
  if (code == EMFILE || code == ENFILE) fail_system(action, code);
}

void check_allocations() {
  constexpr size_t kPlenty = size_t{8} << 30;
  if (errno != ENOMEM) return;
  void* const probe = mmap(nullptr, kPlenty, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (probe == MAP_FAILED) throw std::bad_alloc();
  munmap(probe, kPlenty);
}

size_t descriptor_share() { return std::clamp<size_t>(descriptor_limit() / 16, 1, 2048); }

}  // namespace feedline
