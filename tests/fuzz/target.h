// What the fuzz targets share. docs/testing.md tells how to run them.
#pragma once

#include <random>
#include <source_location>
#include <string>
#include <string_view>
#include <vector>

#include "codecs/bytes.h"
#include "feedline/error.h"

namespace feedline::fuzz {

using Target = void (*)(std::string_view input);
bool register_target(const char* name, Target target);

#define FUZZ_TARGET(name)                                                  \
  void fuzz_##name(std::string_view input);                                \
  const bool is_##name##_registered = register_target(#name, fuzz_##name); \
  void fuzz_##name(std::string_view input)

/// Ends the process as a crash does, so that libFuzzer keeps the input.
[[noreturn]] void report(std::string_view finding,
                         const std::source_location& place = std::source_location::current());

#define FUZZ_CHECK(condition) ((condition) ? void() : report("expected " #condition))

/// Whether `work` gets through. A refusal must be of the given kind.
template <class Work>
bool accepts(const Work& work, ErrorKind refusal = ErrorKind::bad_data) {
  try {
    work();
    return true;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::bad_data && error.kind() != refusal) report(error.what());
    return false;
  }
}

/// Options that follow from an input's hash, so that any real file is a valid input.
class Choices {
 public:
  explicit Choices(std::string_view input) : random_(std::hash<std::string_view>()(input)) {}

  int below(int64_t end) { return static_cast<int>(random_() % end); }
  bool one_in(int count) { return below(count) == 0; }

 private:
  std::minstd_rand random_;
};

/// An input of several files, such as a container and its index. Missing ones are empty.
std::vector<std::string> split_parts(std::string_view input, size_t count);

/// A copy in an allocation of just its size, so that ASan sees a read past its end.
inline std::vector<uint8_t> exact_copy(std::string_view bytes) {
  return {bytes.begin(), bytes.end()};
}

/// A file in memory that has a path.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view bytes);
  ~MemoryFile();
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;

  const std::string& path() const { return path_; }

 private:
  int descriptor_;
  std::string path_;
};

/// This process's own folder, with its last slash.
const std::string& scratch_folder();
/// Returns the path.
std::string save_in_scratch(std::string_view name, std::string_view bytes);

}  // namespace feedline::fuzz
