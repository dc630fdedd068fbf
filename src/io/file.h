#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace feedline {

/// Where relative paths start. It spares each file the walk there, and is unmoved by a `chdir`.
class Folder {
 public:
  /// An empty path is the current folder.
  explicit Folder(const std::string& path);
  ~Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;

 private:
  friend class File;
  int descriptor_;
};

/// A regular file, open for reading. It is never mapped: a mapped file that shrinks kills the
/// process. Faults are `ErrorKind::bad_data`, and leave naming the file to the caller.
class File {
 public:
  File(const Folder& folder, const char* path);
  ~File();
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  int64_t size() const { return size_; }
  /// Fills all of `to`.
  void read(int64_t offset, std::span<std::byte> to) const;

 private:
  int descriptor_;
  int64_t size_ = 0;
};

/// All that a file or pipe holds. Errors name the path.
std::string read_whole(const std::string& path);

}  // namespace feedline
