#include "ops/readers/file_arguments.h"

#include <algorithm>

#include "core/fail.h"

namespace feedline {
namespace {

// Python packs a list so, since a graph's arguments are copied several times and one block is far
// cheaper to copy and to keep than millions of strings.
bool is_packed(const std::vector<std::string>& files) {
  return files.size() == 1 && files[0].ends_with('\0');
}

}  // namespace

FileArguments::FileArguments(Operator* owner, const char* root_doc, const char* list_doc)
    : root_(owner, "file_root", root_doc),
      list_(owner, "file_list", list_doc),
      files_(owner, "files", "The paths to read, which may start with s3://, https:// or http://."),
      path_column_(owner, "path_column", "The column of paths in the header of `file_list`."),
      storage_(owner) {}

void FileArguments::check() const {
  if (!root_.given() && !list_.given() && !files_.given()) {
    fail_argument("expected `file_root`, `file_list` or `files`, got none of them");
  }
  if (list_.given() && files_.given()) fail_argument("expected `file_list` or `files`, got both");
  if (files_.given() && files_->empty()) fail_argument("expected `files` to name a file, got []");
  if (path_column_.given() && !list_.given()) {
    fail_argument("expected `file_list` with `path_column`, got none");
  }
  storage_.options();
}

int64_t FileArguments::file_count() const {
  return is_packed(*files_) ? std::ranges::count(files_->front(), '\0') : std::ssize(*files_);
}

std::string FileArguments::take_files() {
  std::vector<std::string> files = files_.take();
  if (is_packed(files)) return std::move(files[0]);
  std::string names;
  for (const std::string& name : files) {
    // The system would stop at the zero, and open another file than the one named.
    if (name.find('\0') != std::string::npos) {
      fail_argument("expected `files` without zero bytes, got one in entry {}",
                    &name - files.data());
    }
    names.append(name).push_back('\0');
  }
  return names;
}

void FileArguments::open(const FolderFilters& filters, ListColumns columns, Labels labels) {
  const StorageOptions storage = storage_.options();
  const std::string root = root_.value_or(parent_of(*list_));
  if (list_.given()) {
    columns.path = *path_column_;
    index_ = index_file_list(*list_, root, columns, storage);
  } else if (files_.given()) {
    index_ = FileIndex(root, take_files(), std::move(labels));
  }
  folder_.emplace(root, storage);
  if (!list_.given() && !files_.given()) index_ = index_class_folders(*folder_, filters);
  if (index_.size() > 0) folder_->prepare_for(index_.name(0));
}

}  // namespace feedline
