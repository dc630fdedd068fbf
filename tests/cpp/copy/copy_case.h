// Random copies, with their results worked out one element at a time.
#pragma once

#include <random>
#include <string>
#include <vector>

#include "kernels/copy/job.h"

namespace feedline {

struct CopyCase {
  /// The job, for copies of `source` and of `blank()` at these addresses.
  CopyJob job_at(const std::byte* source_copy, std::byte* output) const;
  /// An output buffer before the copy. The bytes around the result must survive.
  std::vector<std::byte> blank() const;
  /// Empty if the buffer is right.
  std::string difference(const std::vector<std::byte>& output) const;

  CopyJob shape;
  std::vector<ChannelNormalization> normalization;
  std::vector<double> fill;
  std::vector<std::byte> source, expected;
  int64_t source_offset = 0, output_offset = 0;
};

/// `whole_units` rounds the source's size up to what the GPU may read.
CopyCase random_case(std::mt19937_64& random, bool whole_units);

}  // namespace feedline
