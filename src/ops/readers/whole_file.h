#pragma once

#include "core/limits.h"
#include "feedline/context.h"
#include "io/file.h"

namespace feedline {

/// Makes the file's bytes an output of the sample.
inline void emit_whole_file(const File& file, const SampleContext& sample, int output = 0) {
  check_record_size(file.size());
  const Tensor& contents = sample.allocate_output({DType::uint8, {file.size()}}, output);
  file.read(0, {contents.data, contents.bytes()});
}

}  // namespace feedline
