#pragma once

#include <functional>
#include <mutex>
#include <set>

#include "feedline/error.h"
#include "io/containers/byte_stream.h"
#include "io/containers/index_text.h"
#include "io/containers/record_table.h"
#include "io/file.h"

namespace feedline {

/// A data set's containers, of which only a few are open at a time. Any thread may use it.
class ContainerFiles {
 public:
  /// Looks at the start of each file.
  ContainerFiles(const std::vector<std::string>& paths, const StorageOptions& storage);

  int count() const { return static_cast<int>(files_.size()); }
  /// The path, as it may be shown.
  const std::string& name(int file) const { return files_[file].name; }
  int64_t size(int file) const { return files_[file].size; }
  bool any_is_remote() const { return any_is_remote_; }
  /// The first that is compressed.
  std::optional<int> find_gzip() const;
  /// From the files' sizes and first bytes.
  uint64_t fingerprint() const;

  void read(int file, int64_t offset, std::span<std::byte> to) const;
  std::string read(int file, Stretch stretch) const;
  /// With `reads_little`, a remote file is not fetched far ahead.
  ByteStream stream(int file, std::string_view bookmark, bool reads_little = false) const;
  /// Reads an index file, over the same connections.
  IndexText read_index(const std::string& path) const;

  /// Calls `work` for each file, on many threads. Throws the first file's error, with its name.
  void for_each(const std::function<void(int file)>& work) const;
  /// The error, with the file's name before it.
  Error blame(int file, const Error& error) const;
  /// Reports a scanner's doubt, if it has one, as a warning: once, and for a few files.
  void warn(int file, std::string_view doubt) const;

 private:
  struct Container {
    std::string path, name;
    int64_t size = 0;
    bool is_gzip = false;
    uint64_t head_hash = 0;
    std::shared_ptr<const File> remote;  // It holds no descriptor, and costs a request to open.
  };
  struct Slot {
    std::mutex mutex;
    int file = -1;
    std::shared_ptr<const File> opened;
  };

  void inspect(int file);
  std::shared_ptr<const File> open(int file) const;

  Folder folder_;
  std::vector<Container> files_;
  bool any_is_remote_ = false;
  // A file has one place in the cache: shuffled reads leave nothing for a cleverer rule to gain.
  mutable std::vector<Slot> slots_;
  mutable std::mutex warned_mutex_;
  mutable std::set<int> warned_;
};

}  // namespace feedline
