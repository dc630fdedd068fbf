// The integer rules that make our pixels equal libjpeg-turbo's: its accurate IDCT, its "fancy"
// upsampling and its colour conversion.
#pragma once

#include <cstdint>

#include "feedline/host_device.h"

namespace feedline::jpeg {

/// Where the k-th coefficient of the stream lies in a block of rows.
FEEDLINE_HD constexpr int natural_index(int k) {
  constexpr uint8_t kOrder[64] = {0,  1,  8,  16, 9,  2,  3,  10, 17, 24, 32, 25, 18, 11, 4,  5,
                                  12, 19, 26, 33, 40, 48, 41, 34, 27, 20, 13, 6,  7,  14, 21, 28,
                                  35, 42, 49, 56, 57, 50, 43, 36, 29, 22, 15, 23, 30, 37, 44, 51,
                                  58, 59, 52, 45, 38, 31, 39, 46, 53, 60, 61, 54, 47, 55, 62, 63};
  return kOrder[k];
}

FEEDLINE_HD constexpr int clamp_to_byte(int value) {
  return value < 0 ? 0 : value > 255 ? 255 : value;
}

inline constexpr int kColumnShift = 11;
inline constexpr int kColumnBias = 1 << (kColumnShift - 1);
inline constexpr int kRowShift = 18;
/// Rounds, and moves the samples from -128..127 to 0..255.
inline constexpr int kRowBias = (1 << (kRowShift - 1)) + (128 << kRowShift);

/// One pass of the IDCT, in place, over 8 values that lie `stride` apart. Dequantized columns go
/// first, then rows, whose results are clamped to bytes. Sums wrap on absurd input.
FEEDLINE_HD void idct_pass(int* values, int stride, int bias, int shift) {
  uint32_t in[8];
  for (int i = 0; i < 8; ++i) in[i] = values[i * stride];
  const uint32_t base = in[0] * 8192 + bias;
  const uint32_t sum = base + in[4] * 8192;
  const uint32_t difference = base - in[4] * 8192;
  const uint32_t outer = in[2] * 10703 + in[6] * 4433;
  const uint32_t inner = in[2] * 4433 - in[6] * 10704;
  const uint32_t even[4] = {sum + outer, difference + inner, difference - inner, sum - outer};
  const uint32_t odd[4] = {in[1] * 11363 + in[3] * 9633 + in[5] * 6437 + in[7] * 2260,
                           in[1] * 9633 - in[3] * 2259 - in[5] * 11362 - in[7] * 6436,
                           in[1] * 6437 - in[3] * 11362 + in[5] * 2261 + in[7] * 9633,
                           in[1] * 2260 - in[3] * 6436 + in[5] * 9633 - in[7] * 11363};
  for (int i = 0; i < 4; ++i) {
    values[i * stride] = static_cast<int>(even[i] + odd[i]) >> shift;
    values[(7 - i) * stride] = static_cast<int>(even[i] - odd[i]) >> shift;
  }
}

/// How a plane is brought to the image's size. All but `repeat` double it with a triangle filter,
/// replicating samples at the plane's true edge, not at the edge of its last block.
enum class Upsampling : uint8_t { repeat, across, down, both };

/// A plane's true width or height.
FEEDLINE_HD constexpr int plane_extent(int image_extent, int ratio) {
  return (image_extent + ratio - 1) / ratio;
}

FEEDLINE_HD constexpr Upsampling upsampling_for(int ratio_x, int ratio_y, int plane_width) {
  if (ratio_x == 1 && ratio_y == 2) return Upsampling::down;
  if (ratio_x != 2 || ratio_y > 2 || plane_width <= 2) return Upsampling::repeat;
  return ratio_y == 1 ? Upsampling::across : Upsampling::both;
}

/// The nearest sample and its neighbour on the output's side, weighed without rounding.
FEEDLINE_HD constexpr int blend(int nearest, int neighbour) { return 3 * nearest + neighbour; }

/// Doubling along one axis; `parity` is that of the output's coordinate.
FEEDLINE_HD constexpr int upsample_once(int nearest, int neighbour, int parity) {
  return (blend(nearest, neighbour) + 1 + parity) >> 2;
}

/// Doubling along both axes, from two columns that were each blended vertically.
FEEDLINE_HD constexpr int upsample_twice(int nearest, int neighbour, int parity_x) {
  return (blend(nearest, neighbour) + 8 - parity_x) >> 4;
}

/// Not yet clamped to bytes.
struct Rgb {
  int red, green, blue;
};

FEEDLINE_HD constexpr Rgb ycbcr_to_rgb(int y, int cb, int cr) {
  const int base = y * 65536 + 32768;
  const int u = cb - 128;
  const int v = cr - 128;
  return {(base + 91881 * v) >> 16, (base - 22554 * u - 46802 * v) >> 16,
          (base + 116130 * u) >> 16};
}

}  // namespace feedline::jpeg
