// One program holds all targets: `feedline_fuzz --target=NAME` takes libFuzzer's options.
#include "target.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <map>

namespace feedline::fuzz {
namespace {

std::map<std::string, Target>& targets() {
  static std::map<std::string, Target> all;
  return all;
}

Target chosen_target = nullptr;

void write_all(int descriptor, std::string_view bytes) {
  FUZZ_CHECK(write(descriptor, bytes.data(), bytes.size()) == std::ssize(bytes));
}

// Random names would steer libFuzzer, which watches comparisons, so paths go by descriptors.
std::string path_of(int descriptor) {
  FUZZ_CHECK(descriptor >= 0);
  return fmt::format("/proc/self/fd/{}", descriptor);
}

struct TemporaryFolder {
  TemporaryFolder() { FUZZ_CHECK(mkdtemp(path.data()) != nullptr); }
  ~TemporaryFolder() { std::filesystem::remove_all(path); }

  std::string path = std::filesystem::temp_directory_path() / "feedline-fuzz-XXXXXX";
};

}  // namespace

bool register_target(const char* name, Target target) {
  return targets().emplace(name, target).second;
}

void report(std::string_view finding, const std::source_location& place) {
  std::fputs(fmt::format("{}:{}: {}\n", place.file_name(), place.line(), finding).c_str(), stderr);
  std::abort();
}

std::vector<std::string> split_parts(std::string_view input, size_t count) {
  constexpr std::string_view kSeparator = "<next part>";
  std::vector<std::string> parts(count);
  for (std::string& part : parts) {
    part = input.substr(0, input.find(kSeparator));
    input.remove_prefix(std::min(part.size() + kSeparator.size(), input.size()));
  }
  return parts;
}

MemoryFile::MemoryFile(std::string_view bytes)
    : descriptor_(memfd_create("input", MFD_CLOEXEC)), path_(path_of(descriptor_)) {
  write_all(descriptor_, bytes);
}

MemoryFile::~MemoryFile() { close(descriptor_); }

const std::string& scratch_folder() {
  static const TemporaryFolder folder;
  static const std::string path = path_of(open(folder.path.c_str(), O_PATH | O_CLOEXEC)) + '/';
  return path;
}

std::string save_in_scratch(std::string_view name, std::string_view bytes) {
  std::string path = scratch_folder() + std::string(name);
  unlink(path.c_str());  // Truncating it instead would make some file systems write it to disk.
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
  write_all(descriptor, bytes);
  close(descriptor);
  return path;
}

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer declares it.
extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
  for (const auto& [name, target] : targets()) {
    if (*count > 1 && (*words)[1] == fmt::format("--target={}", name)) chosen_target = target;
  }
  if (chosen_target == nullptr) {
    std::fputs("expected --target=NAME first, with one of these names:\n", stderr);
    for (const auto& entry : targets()) std::puts(entry.first.c_str());
    std::exit(2);
  }
  scratch_folder();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  chosen_target(as_text({data, size}));
  return 0;
}

}  // namespace feedline::fuzz
