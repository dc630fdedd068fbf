// Pillow's sharpness: a blend of a uint8 image with its 3x3 smoothing. The rim stays as it is.
#pragma once

#include <span>

#include "device/runtime.h"
#include "feedline/gpu_queue.h"
#include "kernels/pixel/bytes.h"

namespace feedline::filter {

struct SharpenJob {
  const uint8_t* from;
  uint8_t* to;
  int height, width, channels;
  float factor;

  FEEDLINE_HD int rows() const { return height; }
  FEEDLINE_HD int columns() const { return width * channels; }

  /// For an element that is not on the rim.
  FEEDLINE_HD uint8_t sharpened(const uint8_t* centre) const {
    const auto three = [this](const uint8_t* at) { return at[-channels] + *at + at[channels]; };
    const auto rounded = static_cast<uint16_t>(three(centre - columns()) + three(centre) +
                                               three(centre + columns()) + 4 * *centre + 6);
    return pixel::blend_levels(rounded / 13, *centre, factor);
  }

  FEEDLINE_HD void operator()(int y, int x) const {
    const int at = y * columns() + x;
    const bool is_rim = y == 0 || y == height - 1 || x < channels || x >= columns() - channels;
    to[at] = is_rim ? from[at] : sharpened(from + at);
  }
};

void run_sharpen(const SharpenJob& job);
FEEDLINE_CUDA_FUNCTION(void launch_sharpens(std::span<const SharpenJob> jobs, GpuQueue& queue));

}  // namespace feedline::filter
