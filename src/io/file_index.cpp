#include "io/file_index.h"

#include "core/fail.h"

namespace feedline {

FileIndex::FileIndex(std::string root) : root_(std::move(root)) {
  if (!root_.empty() && root_.back() != '/') root_ += '/';
}

void FileIndex::add(std::string_view name, int32_t label) {
  // The system would stop at the zero, and open another file than the one named.
  if (name.find('\0') != std::string_view::npos) {
    fail_data("expected a file name without zero bytes, got one in entry {}", size());
  }
  names_ += name;
  starts_.push_back(names_.size());
  labels_.push_back(label);
}

Source FileIndex::source(int64_t entry) const {
  const std::string_view name(names_.data() + starts_[entry], starts_[entry + 1] - starts_[entry]);
  Source source{{}, name.starts_with('/') ? 0 : root_.size()};
  source.location.reserve(source.name_start + name.size());
  source.location.append(root_, 0, source.name_start).append(name);
  return source;
}

}  // namespace feedline
