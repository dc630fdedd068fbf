// Affine warps of bytes that round exactly as Pillow's `Image.transform` does.
#pragma once

#include <array>
#include <vector>

#include "kernels/warp/warp.h"

namespace feedline::warp {

/// From output to input positions: x' = m[0] x + m[1] y + m[2], y' = m[3] x + m[4] y + m[5].
using Matrix2D = std::array<double, 6>;

struct PillowJob {
  /// Pillow finds the nearest pixel in three ways, which break ties differently.
  enum Method : int8_t { bilinear, nearest_by_table, nearest_fixed_point, nearest };

  const uint8_t* input = nullptr;
  uint8_t* output = nullptr;
  Extents input_size, size;
  int channels = 1;
  Method method = bilinear;
  bool has_fill = true;  ///< Or the border is repeated.
  uint32_t fill = 0;     ///< A byte for each channel, lowest first; a fifth takes the first again.
  Matrix2D matrix{};
  std::array<int64_t, 6> fixed{};  ///< In 65536ths, and applied to indices instead of centres.
  /// The input column for each output column, and then the same for rows.
  const int* table = nullptr;

  /// Needs `size`. `storage` holds the table, if there is one.
  void set_matrix(const Matrix2D& from_output, bool is_linear, std::vector<int>& storage);
};

/// The pixel that holds a position: -1 for any before the first, and for NaN.
FEEDLINE_HD int pixel_index(double position) {
  return position >= 0 ? static_cast<int>(std::min(position, 0x1p30)) : -1;
}

/// `kChannels` is 0 for any number.
template <int kChannels>
FEEDLINE_HD void warp_pixel(const PillowJob& job, int x, int y) {
  const int channels = kChannels != 0 ? kChannels : job.channels;
  const int width = job.input_size.width, height = job.input_size.height;
  uint8_t* out = job.output + (int64_t{y} * job.size.width + x) * channels;
  const auto pixel_at = [&](int column, int row) {
    const int64_t line = std::clamp(row, 0, height - 1);
    return job.input + (line * width + std::clamp(column, 0, width - 1)) * channels;
  };

  double from_x = 0, from_y = 0;
  int column = 0, row = 0;
  if (job.method == PillowJob::nearest_by_table) {
    column = job.table[x];
    row = job.table[job.size.width + y];
  } else if (job.method == PillowJob::nearest_fixed_point) {
    column = static_cast<int>((job.fixed[0] * x + job.fixed[1] * y + job.fixed[2]) >> 16);
    row = static_cast<int>((job.fixed[3] * x + job.fixed[4] * y + job.fixed[5]) >> 16);
  } else {
    from_x = job.matrix[0] * (x + 0.5) + job.matrix[1] * (y + 0.5) + job.matrix[2];
    from_y = job.matrix[3] * (x + 0.5) + job.matrix[4] * (y + 0.5) + job.matrix[5];
    column = pixel_index(from_x);
    row = pixel_index(from_y);
  }

  if (column < 0 || column >= width || row < 0 || row >= height) {
    if (job.has_fill) {
      for (int c = 0; c < channels; ++c) out[c] = static_cast<uint8_t>(job.fill >> c % 4 * 8);
      return;
    }
    from_x = column < 0 ? 0 : std::min<double>(from_x, width);
    from_y = row < 0 ? 0 : std::min<double>(from_y, height);
    column = std::clamp(column, 0, width);
    row = std::clamp(row, 0, height);
  }
  if (job.method != PillowJob::bilinear) {
    const uint8_t* nearest = pixel_at(column, row);
    for (int c = 0; c < channels; ++c) out[c] = nearest[c];
    return;
  }

  from_x -= 0.5;
  from_y -= 0.5;
  column -= from_x < column;
  row -= from_y < row;
  const double across = from_x - column, down = from_y - row;
  const uint8_t *top_left = pixel_at(column, row), *top_right = pixel_at(column + 1, row);
  const uint8_t *low_left = pixel_at(column, row + 1), *low_right = pixel_at(column + 1, row + 1);
  for (int c = 0; c < channels; ++c) {
    const double top = top_left[c] + (top_right[c] - top_left[c]) * across;
    const double low = low_left[c] + (low_right[c] - low_left[c]) * across;
    out[c] = static_cast<uint8_t>(top + (low - top) * down);
  }
}

void run(const PillowJob& job);
/// The jobs' tables are on the GPU.
FEEDLINE_CUDA_FUNCTION(void run(std::span<const PillowJob> jobs, GpuQueue& queue));

}  // namespace feedline::warp
