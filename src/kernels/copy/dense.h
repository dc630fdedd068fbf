// Moving bytes into dense arrays, with no change to the elements.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "device/runtime.h"
#include "feedline/gpu_queue.h"
#include "feedline/shape.h"

namespace feedline {

struct ByteCopy {
  std::byte* to;
  const std::byte* from;
  size_t bytes;
};

/// One launch for all ranges, which may have any alignment and must not overlap. Touches no byte
/// outside them.
FEEDLINE_CUDA_FUNCTION(void copy_ranges(std::span<const ByteCopy> ranges, GpuQueue& queue));

/// An array as NumPy describes it, and where its row-major copy goes.
struct StridedArray {
  const std::byte* data;
  Shape shape;
  std::array<int64_t, kMaxRank> strides;  ///< In bytes; may be zero or negative.
  int element_size;
  std::byte* to;
};

void densify(const StridedArray& array);
FEEDLINE_CUDA_FUNCTION(void densify(std::span<const StridedArray> arrays, GpuQueue& queue));

}  // namespace feedline
