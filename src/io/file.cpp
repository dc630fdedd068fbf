#include "io/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <memory>
#include <system_error>

#include "core/fail.h"

namespace feedline {
namespace {

[[noreturn]] void fail_system(std::string_view action, int code) {
  // Running out of descriptors or memory is not the file's fault, so it must not be skipped.
  const bool is_exhaustion = code == EMFILE || code == ENFILE || code == ENOMEM;
  fail(is_exhaustion ? ErrorKind::out_of_memory : ErrorKind::bad_data, "cannot {}: {}", action,
       std::generic_category().message(code));
}

// Without O_NONBLOCK, opening a named pipe would wait for a writer. O_NOATIME saves a write to the
// disk for each file, but only its owner may ask for that.
int open_for_reading(int folder, const char* path) {
  constexpr int kFlags = O_RDONLY | O_CLOEXEC | O_NONBLOCK;
  static std::atomic<bool> may_skip_access_time = true;
  if (may_skip_access_time.load(std::memory_order_relaxed)) {
    const int descriptor = TEMP_FAILURE_RETRY(openat(folder, path, kFlags | O_NOATIME));
    if (descriptor >= 0 || errno != EPERM) return descriptor;
    may_skip_access_time = false;
  }
  return TEMP_FAILURE_RETRY(openat(folder, path, kFlags));
}

}  // namespace

Folder::Folder(const std::string& path)
    : descriptor_(open(path.empty() ? "." : path.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC)) {
  if (descriptor_ < 0) fail_system(fmt::format("open the folder \"{}\"", path), errno);
}

Folder::~Folder() { close(descriptor_); }

File::File(const Folder& folder, const char* path)
    : descriptor_(open_for_reading(folder.descriptor_, path)) {
  if (descriptor_ < 0) fail_system("open the file", errno);
  struct stat status{};
  if (fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) {
    close(descriptor_);
    fail_data("expected a regular file, got {}",
              S_ISDIR(status.st_mode) ? "a folder" : "a device, pipe or socket");
  }
  size_ = status.st_size;
}

File::~File() { close(descriptor_); }

void File::read(int64_t offset, std::span<std::byte> to) const {
  while (!to.empty()) {
    const ssize_t count = pread(descriptor_, to.data(), to.size(), offset);
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) fail_system("read the file", errno);
    if (count == 0) {
      fail_data("expected {} bytes, but the file ends after {}", offset + std::ssize(to), offset);
    }
    offset += count;
    to = to.subspan(count);
  }
}

std::string read_whole(const std::string& path) {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(fopen(path.c_str(), "rbe"), fclose);
  if (!file) fail_system(fmt::format("open \"{}\"", path), errno);
  std::string text;
  std::array<char, 1 << 16> chunk{};
  while (const size_t count = fread(chunk.data(), 1, chunk.size(), file.get())) {
    text.append(chunk.data(), count);
  }
  if (ferror(file.get()) != 0) fail_system(fmt::format("read \"{}\"", path), errno);
  return text;
}

}  // namespace feedline
