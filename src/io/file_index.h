#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "feedline/batch.h"

namespace feedline {

/// The names and labels of a data set's files, in 12 bytes an entry beyond the names.
class FileIndex {
 public:
  /// Relative names start from `root`, which may be empty.
  explicit FileIndex(std::string root = "");

  void add(std::string_view name, int32_t label);
  const std::string& root() const { return root_; }
  int64_t size() const { return std::ssize(labels_); }
  int32_t label(int64_t entry) const { return labels_[entry]; }
  Source source(int64_t entry) const;

 private:
  std::string root_;  // Empty, or ends with a slash.
  std::string names_;
  std::vector<size_t> starts_{0};
  std::vector<int32_t> labels_;
};

struct FolderFilters {
  std::vector<std::string> files;    ///< Glob patterns; none matches everything.
  std::vector<std::string> folders;  ///< The same.
  bool case_sensitive = false;
};

/// The files in each folder of `root`, in order of name; a label is its folder's number in that
/// order. Hidden files and folders are left out.
FileIndex index_class_folders(const std::string& root, const FolderFilters& filters);

/// From a text file with a path and a label on each line.
FileIndex index_file_list(const std::string& list_path, std::string root);

}  // namespace feedline
