// Resampling an image or a volume through a coordinate map.
#pragma once

#include <span>

#include "device/runtime.h"
#include "feedline/gpu_queue.h"
#include "feedline/types.h"
#include "kernels/warp/maps.h"

namespace feedline::warp {

struct Extents {
  int width = 1, height = 1, depth = 1;

  FEEDLINE_HD int64_t pixels() const { return int64_t{width} * height * depth; }
};

/// A dense image or volume with interleaved channels, and how to read between its pixels.
struct Input {
  const std::byte* data = nullptr;
  Extents size;  ///< May be empty only with a fill.
  int channels = 1;
  DType type = DType::uint8;
  bool is_volume = false;
  bool is_linear = true;  ///< Or the nearest pixel is taken.
  bool has_fill = false;  ///< Or the border is repeated. A NaN position counts as outside.
  double fill = 0;        ///< A value of `type`.
};

struct Job {
  Input input;
  CoordinateMap map;
  std::byte* output = nullptr;
  Extents size;
  DType type = DType::uint8;

  FEEDLINE_HD bool is_image_of_bytes() const {
    return input.type == DType::uint8 && type == DType::uint8 && !input.is_volume &&
           input.size.pixels() * input.channels <= INT32_MAX;
  }
};

void run(const Job& job);
FEEDLINE_CUDA_FUNCTION(void run(std::span<const Job> jobs, GpuQueue& queue));

}  // namespace feedline::warp
