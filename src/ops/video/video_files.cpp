#include "ops/video/video_files.h"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "core/exhaustion.h"
#include "core/fail.h"
#include "core/side_by_side.h"

namespace feedline {

VideoFiles::VideoFiles(Operator* owner)
    : filenames_(owner, "filenames", std::vector<std::string>(),
                 "The videos' paths, which may start with s3://, https:// or http://."),
      labels_(owner, "labels",
              "A label for each of `filenames`, or [] for their places in the list. Without it, "
              "those videos have no output of labels."),
      root_(owner, "file_root", "",
            "A folder with a folder of videos for each class, labelled from 0 in order of name. "
            "With `filenames` or `file_list`, the folder that relative paths start from."),
      list_(owner, "file_list", "",
            "A text or CSV file with `path label [start [end]]` on each line. Negative bounds "
            "count from the video's end, and an end of 0 is its end."),
      filters_(owner, "file_filters",
               {"*.mp4", "*.m4v",  "*.mov", "*.3gp",  "*.mkv", "*.webm", "*.avi", "*.ts",
                "*.mts", "*.m2ts", "*.mpg", "*.mpeg", "*.flv", "*.wmv",  "*.ogv", "*.mxf",
                "*.ivf", "*.y4m",  "*.gif", "*.h264", "*.264", "*.h265", "*.265", "*.hevc"},
               "Glob patterns for the files to take from the class folders."),
      storage_(owner) {}

void VideoFiles::check() const {
  if (filenames_->empty() && list_->empty() && root_->empty()) {
    fail_argument("expected `file_root`, `file_list` or `filenames`, got none of them");
  }
  if (!filenames_->empty() && !list_->empty()) {
    fail_argument("expected `file_list` or `filenames`, got both");
  }
  if (!labels_->empty() && labels_->size() != filenames_->size()) {
    fail_argument("expected one of `labels` for each of {} `filenames`, got {}", filenames_->size(),
                  labels_->size());
  }
  storage_.options();
}

void VideoFiles::open() {
  list_entries();
  folder_->prepare_for(entries_.name(0));
  std::unordered_map<std::string_view, size_t> known;
  for (int64_t entry = 0; entry < entries_.size(); ++entry) {
    const auto [found, is_new] = known.emplace(entries_.name(entry), videos_.size());
    if (is_new) videos_.push_back({entry});
    video_of_entry_.push_back(found->second);
  }
  index_videos();
}

void VideoFiles::list_entries() {
  const StorageOptions storage = storage_.options();
  if (!list_->empty()) return read_list(storage);
  folder_.emplace(*root_, storage);
  if (filenames_->empty()) {
    entries_ = index_class_folders(*folder_, {*filters_});
    return;
  }
  entries_ = FileIndex(*root_);
  for (int entry = 0; entry < std::ssize(*filenames_); ++entry) {
    entries_.add((*filenames_)[entry], labels_->empty() ? entry : (*labels_)[entry]);
  }
}

void VideoFiles::read_list(const StorageOptions& storage) {
  entries_ = index_file_list(*list_, *root_, {}, storage);
  // DALI starts from the working folder here, and from the list's folder in its other readers.
  if (root_->empty() && !is_absolute(entries_.name(0)) && access(entries_.name(0), F_OK) != 0) {
    entries_.set_root(parent_of(*list_));
  }
  folder_.emplace(entries_.root(), storage);
  const Labels& numbers = entries_.labels();
  for (int64_t entry = 0; entry < entries_.size(); ++entry) {
    const int64_t count = numbers.count(entry);
    if (count < 1 || count > 3 || !numbers.at(entry, 0).is_whole ||
        numbers.at(entry, 0).whole != label(entry) ||
        !std::isfinite(bounds(entry).start + bounds(entry).end)) {
      fail_data(
          R"(in "{}": expected an int32 label and at most a start and an end after "{}", got {} other number{})",
          without_secrets(*list_), entries_.source(entry).name(), count, count == 1 ? "" : "s");
    }
  }
}

void VideoFiles::index_videos() {
  const video::VideoLibrary& library = video::video_library();
  // The threads mostly wait for storage, so their number does not follow the cores'.
  const auto threads = static_cast<int64_t>(std::min<size_t>(descriptor_share(), 16));
  run_side_by_side(std::ssize(videos_), threads, [&](int64_t number) {
    Video& video = videos_[number];
    try {
      video.index = call_codec([&] { return library.open(open_bytes(video.entry), {})->scan(); });
    } catch (const Error& error) {
      // A bad file fails when its turn comes. Any other fault is the machine's, and ends the build.
      if (error.kind() != ErrorKind::bad_data) throw;
      video.fault = std::current_exception();
    }
  });
}

int32_t VideoFiles::label(int64_t entry) const {
  return static_cast<int32_t>(entries_.labels().at(entry, 0).whole);
}

VideoFiles::Bounds VideoFiles::bounds(int64_t entry) const {
  const Labels& numbers = entries_.labels();
  const auto at = [&](int i) { return i < numbers.count(entry) ? numbers.at(entry, i).real : 0; };
  return {at(1), at(2)};
}

video::VideoBytes VideoFiles::open_bytes(int64_t entry) const {
  constexpr int kRemoteRead = 1 << 20;
  const auto file =
      std::make_shared<const File>(*folder_, entries_.name(entry), ByteRange{0, kRemoteRead});
  video::VideoBytes bytes{
      file->size(), [file](int64_t offset, std::span<std::byte> to) { file->read(offset, to); }};
  if (file->is_remote()) bytes.read_size = kRemoteRead;
  return bytes;
}

}  // namespace feedline
