#include <fnmatch.h>

#include <algorithm>
#include <filesystem>

#include "core/fail.h"
#include "io/file_index.h"

namespace feedline {
namespace {

namespace fs = std::filesystem;

struct Listing {
  std::vector<std::string> folders;
  std::vector<std::string> files;
};

// A broken link counts as a file, so that reading it is reported instead of passed over.
Listing list(const std::string& folder) {
  Listing listing;
  std::error_code error, ignored;
  for (fs::directory_iterator it(folder, error), end; !error && it != end; it.increment(error)) {
    std::string name = it->path().filename();
    if (name.starts_with('.')) continue;
    (it->is_directory(ignored) ? listing.folders : listing.files).push_back(std::move(name));
  }
  if (error) fail_data("cannot list the folder \"{}\": {}", folder, error.message());
  std::ranges::sort(listing.folders);
  std::ranges::sort(listing.files);
  return listing;
}

bool matches(const std::string& name, const std::vector<std::string>& patterns, bool exact_case) {
  return patterns.empty() || std::ranges::any_of(patterns, [&](const std::string& pattern) {
           return fnmatch(pattern.c_str(), name.c_str(), exact_case ? 0 : FNM_CASEFOLD) == 0;
         });
}

struct PassedOver {
  size_t loose_files = 0, folders = 0, files = 0, deeper_folders = 0;

  std::string likely_cause() const {
    if (files > 0) return fmt::format("none of its {} files matches `file_filters`", files);
    if (folders > 0) return fmt::format("{} of its folders do not match `dir_filters`", folders);
    if (deeper_folders > 0) return "its folders hold only more folders; pass one of them instead";
    if (loose_files == 0) return "it holds no files";
    return fmt::format("its {} files lie outside any folder; pass such files as `files=[...]`",
                       loose_files);
  }
};

}  // namespace

FileIndex index_class_folders(const std::string& root, const FolderFilters& filters) {
  FileIndex index(root);
  const Listing top = list(root);
  PassedOver passed_over{top.files.size()};
  int32_t label = 0;
  for (const std::string& folder : top.folders) {
    if (!matches(folder, filters.folders, filters.case_sensitive)) {
      ++passed_over.folders;
      continue;
    }
    const Listing members = list(fs::path(root) / folder);
    passed_over.deeper_folders += members.folders.size();
    for (const std::string& file : members.files) {
      if (matches(file, filters.files, filters.case_sensitive)) {
        index.add(fmt::format("{}/{}", folder, file), label);
      } else {
        ++passed_over.files;
      }
    }
    ++label;
  }
  if (index.size() == 0) {
    fail_data("expected \"{}\" to hold a folder of files for each class, but {}", root,
              passed_over.likely_cause());
  }
  return index;
}

}  // namespace feedline
