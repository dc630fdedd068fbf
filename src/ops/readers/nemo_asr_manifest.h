#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/storage.h"

namespace feedline {

struct Utterance {
  std::string path;
  std::string text;
  double offset = 0;  ///< In seconds.
  std::optional<double> duration;
};

/// JSON objects, one after another or in a list. Relative paths start from the current folder if
/// their files are found there, and otherwise from the manifest's. Errors name the line.
std::vector<Utterance> read_manifest(const std::string& path, const StorageOptions& storage);

}  // namespace feedline
