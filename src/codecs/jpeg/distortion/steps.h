// The encoder's arithmetic, and the steps of a round trip that both devices share.
#pragma once

#include <array>
#include <cmath>

#include "codecs/jpeg/arithmetic.h"
#include "codecs/jpeg/distortion/distortion.h"
#include "core/unroll.h"

namespace feedline::jpeg::distortion {

FEEDLINE_HD constexpr pixel::LevelMatrix<3, 3> rgb_to_ycbcr() {
  constexpr int kChromaBias = (128 << 16) + 32767;
  return {{{19595, 38470, 7471}, {-11059, -21709, 32768}, {32768, -27439, -5329}},
          {32768, kChromaBias, kChromaBias},
          16};
}

/// A chroma sample, from the sum of its four pixels.
FEEDLINE_HD constexpr int downsample(int sum, int x) { return (sum + 1 + (x & 1)) >> 2; }

struct Quantizer {
  int step;
  float reciprocal;  ///< Of 8 steps, since the DCT's results are 8 times too large.

  FEEDLINE_HD int round(int coefficient) const {
    const auto nudged = static_cast<float>(std::abs(coefficient) + 4 * step) + 0.5F;
    const int magnitude = static_cast<int>(nudged * reciprocal) * step;
    return coefficient < 0 ? -magnitude : magnitude;
  }
};

/// For luma and then for chroma, by rows.
using Quantizers = std::array<Quantizer, 128>;
Quantizers quantizers_for(int quality);

/// One pass of the forward DCT, in place: the transpose of `idct_pass`. Rows go first.
FEEDLINE_HD void dct_pass(int* values, int stride, int shift) {
  int sums[4], odd[4];
  for (int i = 0; i < 4; ++i) {
    sums[i] = values[i * stride] + values[(7 - i) * stride];
    odd[i] = values[i * stride] - values[(7 - i) * stride];
  }
  const int outer = sums[0] - sums[3], inner = sums[1] - sums[2];
  const int results[8] = {(sums[0] + sums[3] + sums[1] + sums[2]) * 8192,
                          odd[0] * 11363 + odd[1] * 9633 + odd[2] * 6437 + odd[3] * 2260,
                          outer * 10703 + inner * 4433,
                          odd[0] * 9633 - odd[1] * 2259 - odd[2] * 11362 - odd[3] * 6436,
                          (sums[0] + sums[3] - sums[1] - sums[2]) * 8192,
                          odd[0] * 6437 - odd[1] * 11362 + odd[2] * 2261 + odd[3] * 9633,
                          outer * 4433 - inner * 10704,
                          odd[0] * 2260 - odd[1] * 6436 + odd[2] * 9633 - odd[3] * 11363};
  for (int i = 0; i < 8; ++i) values[i * stride] = (results[i] + (1 << (shift - 1))) >> shift;
}

/// Encodes and decodes `kBlocks` blocks that lie side by side. The loops over blocks are innermost,
/// for the CPU's vectors.
template <int kBlocks>
FEEDLINE_HD void round_trip(uint8_t* samples, int64_t stride, const Quantizer* quantizers) {
  int values[64 * kBlocks];
  FEEDLINE_UNROLL
  for (int y = 0; y < 8; ++y) {
    int* row = values + 8 * y * kBlocks;
    for (int block = 0; block < kBlocks; ++block) {
      for (int x = 0; x < 8; ++x)
        row[x * kBlocks + block] = samples[y * stride + 8 * block + x] - 128;
    }
    for (int block = 0; block < kBlocks; ++block) dct_pass(row + block, kBlocks, 11);
  }
  FEEDLINE_UNROLL
  for (int x = 0; x < 8; ++x) {
    int* column = values + x * kBlocks;
    for (int block = 0; block < kBlocks; ++block) dct_pass(column + block, 8 * kBlocks, 15);
    FEEDLINE_UNROLL
    for (int y = 0; y < 8; ++y) {
      const Quantizer quantizer = quantizers[8 * y + x];
      int* coefficients = column + 8 * y * kBlocks;
      for (int block = 0; block < kBlocks; ++block) {
        coefficients[block] = quantizer.round(coefficients[block]);
      }
    }
    for (int block = 0; block < kBlocks; ++block) {
      idct_pass(column + block, 8 * kBlocks, kColumnBias, kColumnShift);
    }
  }
  FEEDLINE_UNROLL
  for (int y = 0; y < 8; ++y) {
    int* row = values + 8 * y * kBlocks;
    for (int block = 0; block < kBlocks; ++block)
      idct_pass(row + block, kBlocks, kRowBias, kRowShift);
    for (int block = 0; block < kBlocks; ++block) {
      for (int x = 0; x < 8; ++x) {
        samples[y * stride + 8 * block + x] = pixel::clamp_level(row[x * kBlocks + block]);
      }
    }
  }
}

/// An image's Y, Cb and Cr, in whole MCUs of 16x16 pixels. The rows of Cb and then Cr lie below
/// Y's.
struct Samples {
  DistortionJob job;
  uint8_t* memory;
  int64_t luma_stride, chroma_stride;

  FEEDLINE_HD int chroma_height() const { return plane_extent(job.height, 2); }
  FEEDLINE_HD int chroma_width() const { return plane_extent(job.width, 2); }
  FEEDLINE_HD int mcu_rows() const { return plane_extent(job.height, 16); }
  FEEDLINE_HD int mcu_columns() const { return plane_extent(job.width, 16); }
  FEEDLINE_HD int64_t bytes() const { return mcu_rows() * (luma_stride + chroma_stride) * 16; }
  FEEDLINE_HD uint8_t* luma(int y) const { return memory + y * luma_stride; }
  FEEDLINE_HD uint8_t* chroma(int plane, int y) const {
    return luma(16 * mcu_rows()) + (8 * mcu_rows() * plane + y) * chroma_stride;
  }
  /// The row of chroma that is second nearest to a row of pixels.
  FEEDLINE_HD int neighbour_row(int y) const { return neighbour(y, chroma_height()); }

  FEEDLINE_HD void write_pixel(int y, int x) const {
    const bool is_smooth = upsampling_for(2, 2, chroma_width()) == Upsampling::both;
    int color[2];
    for (int plane = 0; plane < 2; ++plane) {
      const uint8_t* nearest = chroma(plane, y / 2);
      const uint8_t* second = chroma(plane, neighbour_row(y));
      const int other = neighbour(x, chroma_width());
      color[plane] = is_smooth ? upsample_twice(blend(nearest[x / 2], second[x / 2]),
                                                blend(nearest[other], second[other]), x & 1)
                               : nearest[x / 2];
    }
    const Rgb rgb = ycbcr_to_rgb(luma(y)[x], color[0], color[1]);
    const auto [step, channel_step] = job.run.to_strides;
    auto* out = reinterpret_cast<uint8_t*>(job.run.to) + (y * job.width + x) * step;
    out[0] = pixel::clamp_level(rgb.red);
    out[channel_step] = pixel::clamp_level(rgb.green);
    out[2 * channel_step] = pixel::clamp_level(rgb.blue);
  }

  FEEDLINE_HD static int neighbour(int position, int chroma_extent) {
    return pixel::lesser(pixel::greater(position / 2 + 2 * (position & 1) - 1, 0),
                         chroma_extent - 1);
  }
};

}  // namespace feedline::jpeg::distortion
