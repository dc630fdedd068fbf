// Resampling in float, for whatever the 8-bit image kernel does not take: other types, many
// channels and volumes. The CPU and the GPU give the same bits.
#pragma once

#include <array>
#include <span>

#include "device/runtime.h"
#include "feedline/gpu_queue.h"
#include "kernels/resample/axis.h"

namespace feedline {

inline constexpr int kMaxResampledAxes = 3;

/// Whether float holds all values of the type.
inline bool can_resample(DType type) {
  return type == DType::float32 || (size_of(type) <= 2 && type != DType::boolean);
}

/// Arrays have the shape (outer, depth, height, width, channels). An image has a depth of 1.
struct TensorResampleJob {
  const void* input = nullptr;
  void* output = nullptr;  ///< Dense. Integers are rounded to nearest even, and saturate.
  DType input_type = DType::float32;
  DType output_type = DType::float32;
  int64_t outer = 1;
  int64_t channels = 1;
  std::array<ResampleAxis, kMaxResampledAxes> axes;
  /// In elements, for outer, depth and height. The pixels of a row are dense.
  std::array<int64_t, 3> input_strides{};
};

/// Runs on the calling thread.
void resample_tensor(const TensorResampleJob& job);

/// Queues a whole batch, with a pair of launches for each axis that changes.
FEEDLINE_CUDA_FUNCTION(void resample_tensors(std::span<const TensorResampleJob> jobs,
                                             GpuQueue& queue));

}  // namespace feedline
