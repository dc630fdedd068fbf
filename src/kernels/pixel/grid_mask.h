// Copies an image of any type, with zeros in the squares of a turned grid.
#pragma once

#include <cmath>
#include <span>

#include "device/runtime.h"
#include "feedline/gpu_queue.h"
#include "feedline/host_device.h"

namespace feedline::pixel {

/// Lengths are in tiles.
struct Grid {
  float cosine, sine;  ///< Of the angle, times the length of a pixel.
  float shift_x, shift_y;
  float side;

  FEEDLINE_HD bool hides(float x, float y) const {
    const float across = (-shift_x - y * sine) + x * cosine;
    const float down = (-shift_y + y * cosine) + x * sine;
    return (across - std::floor(across) < side) & (down - std::floor(down) < side);
  }
};

struct GridMaskJob {
  const std::byte* from;
  std::byte* to;
  int height, width;
  int64_t pixel_bytes;
  Grid grid;
};

void run_grid_mask(const GridMaskJob& job);
FEEDLINE_CUDA_FUNCTION(void launch_grid_masks(std::span<const GridMaskJob> jobs, GpuQueue& queue));

}  // namespace feedline::pixel
