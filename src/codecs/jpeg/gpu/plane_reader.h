#pragma once

#include "codecs/jpeg/gpu/plan.h"

namespace feedline::jpeg::gpu {

using Group = int[kGroupPixels];

/// Reads a plane at the image's resolution, for the groups at one x of at least -7. Samples
/// outside the window are meaningless.
class PlaneReader {
 public:
  FEEDLINE_HD PlaneReader(const Plane& plane, int x)
      : plane_(plane),
        samples_(plane.samples + kPlaneMargin),
        x_(x),
        left_(8 * plane.left),
        top_(8 * plane.top),
        pitch_(8 * plane.across),
        width_(plane.width),
        height_(plane.height) {}

  FEEDLINE_HD void read_full_size(int y, Group& samples) const { fetch(x_, y, samples); }

  template <bool kAlsoDown>
  FEEDLINE_HD void read_doubled_across(int y, Group& samples) const {
    const int first = (x_ >> 1) - 1;
    Group columns;  // Six are used.
    fetch(first, kAlsoDown ? y >> 1 : y, columns);
    if (kAlsoDown) {
      Group neighbours;
      fetch(first, neighbour_row(y), neighbours);
      FEEDLINE_UNROLL
      for (int i = 0; i < 6; ++i) columns[i] = blend(columns[i], neighbours[i]);
    }
    if (first < 0 || first + 5 >= width_) {
      FEEDLINE_UNROLL
      for (int i = 0; i < 5; ++i) {
        if (first + i == -1) columns[i] = columns[i + 1];
        if (first + i + 1 == width_) columns[i + 1] = columns[i];
      }
    }
    int doubled[kGroupPixels + 1];  // From the even pixel at or before x.
    FEEDLINE_UNROLL
    for (int i = 0; i <= kGroupPixels; ++i) {
      const int centre = columns[1 + i / 2];
      const int side = columns[i / 2 + 2 * (i & 1)];
      doubled[i] =
          kAlsoDown ? upsample_twice(centre, side, i & 1) : upsample_once(centre, side, i & 1);
    }
    FEEDLINE_UNROLL
    for (int i = 0; i < kGroupPixels; ++i) samples[i] = x_ & 1 ? doubled[i + 1] : doubled[i];
  }

  FEEDLINE_HD void read_any(int y, Group& samples) const {
    if (plane_.upsampling == Upsampling::both) return read_doubled_across<true>(y, samples);
    if (plane_.upsampling == Upsampling::across) return read_doubled_across<false>(y, samples);
    if (plane_.upsampling == Upsampling::down) {
      Group neighbours;
      fetch(x_, y >> 1, samples);
      fetch(x_, neighbour_row(y), neighbours);
      FEEDLINE_UNROLL
      for (int i = 0; i < kGroupPixels; ++i) {
        samples[i] = upsample_once(samples[i], neighbours[i], y & 1);
      }
    } else if (plane_.ratio_x * plane_.ratio_y == 1) {
      read_full_size(y, samples);
    } else {
      const uint8_t* row = row_at(y / plane_.ratio_y);
      FEEDLINE_UNROLL
      for (int i = 0; i < kGroupPixels; ++i) samples[i] = row[(x_ + i) / plane_.ratio_x - left_];
    }
  }

 private:
  FEEDLINE_HD const uint8_t* row_at(int row) const {
    return samples_ + uint64_t{static_cast<uint32_t>(row - top_)} * pitch_;
  }

  FEEDLINE_HD void fetch(int column, int row, Group& samples) const {
    const uint8_t* aligned = row_at(row) + ((column & ~3) - left_);
    const uint32_t middle = load_constant_word(aligned + 4);
    const uint32_t halves[2] = {bytes_at(load_constant_word(aligned), middle, column),
                                bytes_at(middle, load_constant_word(aligned + 8), column)};
    FEEDLINE_UNROLL
    for (int i = 0; i < kGroupPixels; ++i) samples[i] = byte_of(halves[i / 4], i % 4);
  }

  FEEDLINE_HD int neighbour_row(int y) const {
    return greater(0, lesser((y >> 1) + (y & 1 ? 1 : -1), height_ - 1));
  }

  const Plane& plane_;
  const uint8_t* samples_;
  int x_, left_, top_;
  uint32_t pitch_;
  int width_, height_;
};

}  // namespace feedline::jpeg::gpu
