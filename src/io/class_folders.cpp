#include <fnmatch.h>

#include <algorithm>
#include <deque>
#include <future>

#include "core/fail.h"
#include "core/helper_thread.h"
#include "io/file_index.h"

namespace feedline {
namespace {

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
    return fmt::format(
        "its {} files lie outside any folder; list them in `files`, or for video in `filenames`",
        loose_files);
  }
};

}  // namespace

std::vector<std::string> image_patterns() {
  return {"*.jpg", "*.jpeg", "*.png", "*.bmp",  "*.tif", "*.tiff", "*.pnm", "*.ppm",
          "*.pgm", "*.pbm",  "*.jp2", "*.webp", "*.gif", "*.avif", "*.j2k", "*.jfif"};
}

FileIndex index_class_folders(const Folder& root, const FolderFilters& filters) {
  FileIndex index(root.path());
  Listing top = root.list("");
  PassedOver passed_over{top.files.size()};
  passed_over.folders = std::erase_if(top.folders, [&](const std::string& folder) {
    return !matches(folder, filters.folders, filters.case_sensitive);
  });
  const auto add = [&](const std::string& prefix, const Listing& listing, int32_t label) {
    for (const std::string& file : listing.files) {
      if (matches(file, filters.files, filters.case_sensitive)) {
        index.add(prefix + file, label);
      } else {
        ++passed_over.files;
      }
    }
  };
  if (filters.takes_loose_files) add("", top, -1);

  // Remote listings mostly wait, so several are asked for at once.
  constexpr size_t kListingsAhead = 32;
  std::deque<std::future<Listing>> ahead;
  for (size_t label = 0, next = 0; label < top.folders.size(); ++label) {
    for (; next < std::min(label + kListingsAhead, top.folders.size()); ++next) {
      const auto list = [&, next] { return root.list(top.folders[next]); };
      ahead.push_back(is_remote(root.path()) ? start_helper(list)
                                             : std::async(std::launch::deferred, list));
    }
    const Listing members = await_helper(ahead.front());
    ahead.pop_front();
    passed_over.deeper_folders += members.folders.size();
    add(top.folders[label] + '/', members, static_cast<int32_t>(label));
  }
  if (index.size() == 0 && !filters.takes_loose_files) {
    fail_data("expected \"{}\" to hold a folder of files for each class, but {}", root.path(),
              passed_over.likely_cause());
  }
  return index;
}

}  // namespace feedline
