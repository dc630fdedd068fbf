// Upsamples the planes, converts colours and writes the window, eight pixels to a thread.
#pragma once

#include "codecs/jpeg/gpu/plan.h"

namespace feedline::jpeg::gpu {

/// Reads a plane at the image's resolution. Samples outside the window are meaningless.
class PlaneReader {
 public:
  FEEDLINE_HD explicit PlaneReader(const Plane& plane) : plane_(plane) {}

  /// `x` is at least -7.
  FEEDLINE_HD void read(int x, int y, int (&samples)[kGroupPixels]) const {
    if (plane_.ratio_x * plane_.ratio_y == 1) {
      const uint64_t bytes = eight_bytes(x, y);
      FEEDLINE_UNROLL
      for (int i = 0; i < kGroupPixels; ++i) samples[i] = byte(bytes, i);
    } else if (plane_.upsampling == Upsampling::repeat) {
      repeat(x, y, samples);
    } else if (plane_.upsampling == Upsampling::down) {
      const uint64_t nearest = eight_bytes(x, y / 2);
      const uint64_t neighbour = eight_bytes(x, neighbour_row(y));
      FEEDLINE_UNROLL
      for (int i = 0; i < kGroupPixels; ++i) {
        samples[i] = upsample_once(byte(nearest, i), byte(neighbour, i), y & 1);
      }
    } else {
      double_across(x, y, samples);
    }
  }

 private:
  static FEEDLINE_HD int byte(uint64_t bytes, int i) { return bytes >> 8 * i & 0xFF; }

  FEEDLINE_HD const uint8_t* address(int column, int row) const {
    return plane_.samples + kPlaneMargin + int64_t{row - 8 * plane_.top} * (8 * plane_.across) +
           (column - 8 * plane_.left);
  }

  FEEDLINE_HD uint64_t eight_bytes(int column, int row) const {
    const uint8_t* aligned = address(column & ~7, row);
    const int shift = 8 * (column & 7);
    return load<uint64_t>(aligned) >> shift | load<uint64_t>(aligned + 8) << 1 << (63 - shift);
  }

  FEEDLINE_HD int neighbour_row(int y) const {
    return greater(0, lesser(y / 2 + (y & 1 ? 1 : -1), plane_.height - 1));
  }

  FEEDLINE_HD void repeat(int x, int y, int (&samples)[kGroupPixels]) const {
    const uint8_t* row = address(8 * plane_.left, y / plane_.ratio_y);
    FEEDLINE_UNROLL
    for (int i = 0; i < kGroupPixels; ++i) {
      samples[i] = row[(x + i) / plane_.ratio_x - 8 * plane_.left];
    }
  }

  FEEDLINE_HD void double_across(int x, int y, int (&samples)[kGroupPixels]) const {
    const bool both = plane_.upsampling == Upsampling::both;
    const int first = (x >> 1) - 1;
    const uint64_t nearest = eight_bytes(first, both ? y / 2 : y);
    const uint64_t neighbour = both ? eight_bytes(first, neighbour_row(y)) : 0;
    int columns[6];
    FEEDLINE_UNROLL
    for (int i = 0; i < 6; ++i) {
      columns[i] = both ? blend(byte(nearest, i), byte(neighbour, i)) : byte(nearest, i);
    }
    FEEDLINE_UNROLL
    for (int i = 0; i < 5; ++i) {
      if (first + i == -1) columns[i] = columns[i + 1];
      if (first + i + 1 == plane_.width) columns[i + 1] = columns[i];
    }
    int doubled[kGroupPixels + 1];  // From the even pixel at or before x.
    FEEDLINE_UNROLL
    for (int i = 0; i <= kGroupPixels; ++i) {
      const int centre = columns[1 + i / 2];
      const int side = columns[i / 2 + 2 * (i & 1)];
      doubled[i] = both ? upsample_twice(centre, side, i & 1) : upsample_once(centre, side, i & 1);
    }
    FEEDLINE_UNROLL
    for (int i = 0; i < kGroupPixels; ++i) samples[i] = x & 1 ? doubled[i + 1] : doubled[i];
  }

  const Plane& plane_;
};

struct WritePixels {
  static constexpr Tiling kTiling = kPixelTiles;
  static constexpr int kThreads = 256;
  struct Shared {
    ImagePlan image;
  };

  template <class Team>
  static FEEDLINE_HD void run(Team& team, Shared& shared, const ImagePlan& plan, uint32_t tile) {
    if (plan.state->rejected) return;
    team.each([&](int t) { copy_share<kThreads>(t, shared.image, plan); });
    const ImagePlan& image = shared.image;
    team.each([&](int t) {
      for (uint32_t i = t; i < kTileGroups; i += kThreads) {
        const uint32_t row = (tile * kTileGroups + i) / image.groups_across;
        const uint32_t group = (tile * kTileGroups + i) % image.groups_across;
        if (row >= static_cast<uint32_t>(image.window.height)) return;
        if (image.channels == 1) {
          write_group<1>(image, row, group);
        } else {
          write_group<3>(image, row, group);
        }
      }
    });
  }

 private:
  template <int kChannels>
  static FEEDLINE_HD void write_group(const ImagePlan& image, int row, int group) {
    const Window window = image.window;
    uint8_t* line = image.pixels + int64_t{row} * (window.width * kChannels);
    // The pixel at this x starts on an 8-byte boundary, because 1 * 1 and 3 * 3 are 1 modulo 8.
    const int x =
        kGroupPixels * group - static_cast<int>(reinterpret_cast<uintptr_t>(line) * kChannels % 8);
    if (x >= window.width) return;
    int values[kChannels * kGroupPixels];
    compute(image, window.x + x, window.y + row, values);
    if (x >= 0 && x + kGroupPixels <= window.width) {
      FEEDLINE_UNROLL
      for (int i = 0; i < kChannels; ++i) {
        store(line + kChannels * x + 8 * i, pack_eight_bytes(values + 8 * i));
      }
      return;
    }
    FEEDLINE_UNROLL
    for (int i = 0; i < kChannels * kGroupPixels; ++i) {
      if (static_cast<uint32_t>(x + i / kChannels) < static_cast<uint32_t>(window.width)) {
        line[kChannels * x + i] = clamp_to_byte(values[i]);
      }
    }
  }

  static FEEDLINE_HD void compute(const ImagePlan& image, int x, int y, int (&gray)[kGroupPixels]) {
    PlaneReader(image.planes[0]).read(x, y, gray);
  }

  static FEEDLINE_HD void compute(const ImagePlan& image, int x, int y,
                                  int (&values)[3 * kGroupPixels]) {
    int samples[3][kGroupPixels];
    FEEDLINE_UNROLL
    for (int i = 0; i < 3; ++i)
      PlaneReader(image.planes[i < image.plane_count ? i : 0]).read(x, y, samples[i]);
    FEEDLINE_UNROLL
    for (int i = 0; i < kGroupPixels; ++i) {
      const Rgb color = image.is_ycbcr ? ycbcr_to_rgb(samples[0][i], samples[1][i], samples[2][i])
                                       : Rgb{samples[0][i], samples[1][i], samples[2][i]};
      values[3 * i] = image.blue_first ? color.blue : color.red;
      values[3 * i + 1] = color.green;
      values[3 * i + 2] = image.blue_first ? color.red : color.blue;
    }
  }
};

}  // namespace feedline::jpeg::gpu
