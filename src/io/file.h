#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "io/storage.h"

namespace feedline {

class RemoteObject;
class RemoteStore;

struct Listing {
  std::vector<std::string> folders;
  std::vector<std::string> files;
};

/// Where relative paths start. It spares each file the walk there, and is unmoved by a `chdir`.
/// It also holds the connections of remote files, so keep one for as long as files are read.
class Folder {
 public:
  /// An empty path is the current folder. The path may be remote.
  explicit Folder(const std::string& path, StorageOptions storage = {});
  ~Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;

  /// Empty, or ends with a slash.
  const std::string& path() const { return path_; }
  /// If `path` is remote, reads the settings and credentials for it now instead of on first use.
  void prepare_for(std::string_view path) const;
  /// The names in a folder ("" is this one), in order, without hidden ones. Errors name the folder.
  Listing list(const std::string& path) const;

 private:
  friend class File;
  // Empty for a local path.
  std::string remote_path(std::string_view path) const;
  const RemoteStore& store(std::string_view path) const;

  std::string path_;
  int descriptor_ = -1;
  StorageOptions storage_;
  mutable std::mutex mutex_;
  mutable std::unique_ptr<RemoteStore> s3_, web_;
};

struct ByteRange {
  int64_t offset = 0;
  int64_t size = 0;
};

/// A regular file or remote object, open for reading by any number of threads. It is never mapped:
/// a mapped file that shrinks kills the process. Faults are `ErrorKind::bad_data`, and leave naming
/// the file to the caller (see `without_secrets`).
class File {
 public:
  static constexpr ByteRange kFirstFetch{0, 8 << 20};

  /// Opening a remote file is one request, which also fetches and keeps the range `first`. Any read
  /// outside that is another request, so read in large pieces. The folder must outlive the file.
  File(const Folder& folder, const char* path, ByteRange first = kFirstFetch);
  ~File();
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  int64_t size() const { return size_; }
  bool is_remote() const { return remote_ != nullptr; }
  /// Fills all of `to`.
  void read(int64_t offset, std::span<std::byte> to) const;

 private:
  int descriptor_ = -1;
  int64_t size_ = 0;
  std::unique_ptr<RemoteObject> remote_;
};

/// All that a file, pipe or remote object holds. Errors name the path.
std::string read_whole(const std::string& path, const StorageOptions& storage = {});

}  // namespace feedline
