#pragma once

#include <optional>

#include "io/file_index.h"
#include "ops/readers/storage_arguments.h"

namespace feedline {

/// The three ways to choose a reader's files, and the files that were chosen.
class FileArguments {
 public:
  FileArguments(Operator* owner, const char* root_doc, const char* list_doc);

  /// Call from `configure`.
  void check() const;
  bool has_list() const { return list_.given(); }
  bool has_files() const { return files_.given(); }
  /// How many `files` there are, until `open`.
  int64_t file_count() const;

  /// Each argument serves one way: `file_root` alone, `file_list`, and `files`.
  void open(const FolderFilters& filters, ListColumns columns, Labels labels);
  const FileIndex& index() const { return index_; }
  const Folder& folder() const { return *folder_; }

 private:
  std::string take_files();

  Arg<std::string> root_, list_;
  Arg<std::vector<std::string>> files_;
  Arg<std::string> path_column_;
  StorageArguments storage_;
  FileIndex index_;
  std::optional<Folder> folder_;
};

}  // namespace feedline
