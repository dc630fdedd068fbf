#pragma once

#include <exception>
#include <optional>

#include "codecs/video/library.h"
#include "io/file_index.h"
#include "ops/readers/storage_arguments.h"

namespace feedline {

/// The arguments that choose a reader's videos, and the videos, indexed. An entry is a file or a
/// line of a list; several may name one video.
class VideoFiles {
 public:
  struct Video {
    int64_t entry = 0;  ///< The first that names it.
    video::VideoIndex index;
    std::exception_ptr fault;  ///< Why it has no index.
  };
  /// What a line of a list says after the label. Zero is what it leaves out.
  struct Bounds {
    double start = 0;
    double end = 0;
  };

  explicit VideoFiles(Operator* owner);

  /// Call from `configure`.
  void check() const;
  bool has_labels() const { return filenames_->empty() || labels_.given(); }
  /// Reads through all videos, on many threads.
  void open();

  const FileIndex& entries() const { return entries_; }
  const Video& video(int64_t entry) const { return videos_[video_of_entry_[entry]]; }
  int32_t label(int64_t entry) const;
  Bounds bounds(int64_t entry) const;
  video::VideoBytes open_bytes(int64_t entry) const;

 private:
  void list_entries();
  void read_list(const StorageOptions& storage);
  void index_videos();

  Arg<std::vector<std::string>> filenames_;
  Arg<std::vector<int>> labels_;
  Arg<std::string> root_, list_;
  Arg<std::vector<std::string>> filters_;
  StorageArguments storage_;
  std::optional<Folder> folder_;
  FileIndex entries_;
  std::vector<Video> videos_;
  std::vector<size_t> video_of_entry_;
};

}  // namespace feedline
