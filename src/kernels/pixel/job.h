// Applies a map to each pixel of a run. Both devices give the same values.
#pragma once

#include <span>

#include "device/runtime.h"
#include "feedline/gpu_queue.h"
#include "feedline/types.h"
#include "kernels/pixel/maps.h"

namespace feedline::pixel {

/// In elements.
struct Strides {
  int64_t pixel = 1;
  int64_t channel = 1;

  FEEDLINE_HD bool is_packed(int channels) const {
    return pixel == channels && (channels == 1 || channel == 1);
  }
};

/// The input and the output are both packed, or both in planes. Types other than uint8 need a map
/// of floats.
struct Run {
  /// The GPU may read the rest of an aligned 16-byte unit that holds an element.
  const std::byte* from = nullptr;
  std::byte* to = nullptr;
  int64_t count = 0;
  Strides from_strides, to_strides;
  DType from_type = DType::uint8;
  DType to_type = DType::uint8;

  FEEDLINE_HD bool has_levels() const {
    return from_type == DType::uint8 && to_type == DType::uint8;
  }
};

struct Job {
  Run run;
  Map map;
};

/// Runs on the calling thread.
void run_job(const Job& job);
/// The same for a map of one level, on uint8 pixels that are packed or in planes.
void run_on_each_channel(const Job& job, int channels);

/// Jobs with the same kind of map share one launch. They all have the same types.
FEEDLINE_CUDA_FUNCTION(void launch_jobs(std::span<const Job> jobs, GpuQueue& queue));

}  // namespace feedline::pixel
