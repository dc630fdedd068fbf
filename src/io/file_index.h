#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "feedline/batch.h"
#include "io/file.h"
#include "io/labels.h"

namespace feedline {

/// The names and labels of a data set's files, in 13 bytes an entry beyond the names.
class FileIndex {
 public:
  /// Relative names start from `root`, which may be empty. Each of `names` ends with a zero byte.
  explicit FileIndex(std::string root = "", std::string names = "", Labels labels = Labels());

  void add(std::string_view name, int32_t label);
  void set_root(std::string root);
  const std::string& root() const { return root_; }
  int64_t size() const { return std::ssize(starts_) - 1; }
  /// For `File`.
  const char* name(int64_t entry) const { return names_.data() + starts_[entry]; }
  Source source(int64_t entry) const;
  /// It has no entries if the files have no labels.
  const Labels& labels() const { return labels_; }
  /// Of the names and labels, without the folder that all the names share.
  uint64_t fingerprint() const;

 private:
  std::string_view name_view(int64_t entry) const {
    return {name(entry), starts_[entry + 1] - starts_[entry] - 1};
  }

  std::string root_;  // Empty, or ends with a slash.
  std::string names_;
  std::vector<size_t> starts_;
  Labels labels_;
};

/// Where the file `name` in the folder `root` is, without any secrets of a URL.
Source source_of(std::string_view root, std::string_view name);

/// Glob patterns for the image formats that can be decoded.
std::vector<std::string> image_patterns();

struct FolderFilters {
  std::vector<std::string> files;    ///< Glob patterns; none matches everything.
  std::vector<std::string> folders;  ///< The same.
  bool case_sensitive = false;
  bool takes_loose_files = false;  ///< Those outside any folder come first, with the label -1.
};

/// The files in each folder of `root`, in order of name; a label is its folder's number in that
/// order. Hidden files and folders are left out.
FileIndex index_class_folders(const Folder& root, const FolderFilters& filters);

/// Columns of a list by the names in its header. What is left open is worked out.
struct ListColumns {
  std::string path;
  /// With an empty list, the lines need no labels.
  std::optional<std::vector<std::string>> labels;
  /// If there are any, each label is one of these, and stands for its place among them.
  std::vector<std::string> class_names;

  bool has_labels() const { return !labels || !labels->empty(); }
};

/// From a text file with a path and labels on each line; docs/files.md describes the forms.
FileIndex index_file_list(const std::string& list_path, std::string root,
                          const ListColumns& columns = {}, const StorageOptions& storage = {});

}  // namespace feedline
