#pragma once

#include <vector>

#include "feedline/source.h"

namespace feedline {

struct Bucket {
  Shape size;  ///< A height and a width, or a length.
  int batch_size = 1;
  std::vector<int64_t> records{};
};

/// Sorts a source's records into the buckets that its sampling asks for, and leaves out those that
/// stay empty. A record that cannot be measured joins the first, and fails when it is read.
std::vector<Bucket> fill_buckets(const RecordSource& source, int batch_size);

}  // namespace feedline
