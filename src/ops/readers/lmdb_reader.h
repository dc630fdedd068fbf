#pragma once

#include <filesystem>

#include "io/containers/lmdb.h"
#include "ops/readers/container_reader.h"

namespace feedline {

/// The base of readers whose records are the values of LMDBs, in order of key.
class LmdbReader : public ContainerReader {
 public:
  void open(const PipelineSetup&) final {
    std::vector<std::string> paths = expanded(paths_);
    for (std::string& path : paths) {
      std::error_code ignored;
      if (path.ends_with(".mdb") && !std::filesystem::is_directory(path, ignored)) continue;
      if (!std::filesystem::is_regular_file(path, ignored))
        path = std::filesystem::path(path) / "data.mdb";
    }
    open_files(paths);
    index_files([&](int file) { return scan_lmdb(files(), file); });
  }

 private:
  Paths paths_{this, "path", required, "The databases' folders, or their data files."};
};

}  // namespace feedline
