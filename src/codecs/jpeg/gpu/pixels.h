// Upsamples the planes, converts colours and writes the window. A thread writes groups of eight
// pixels, placed so that their stores are aligned; rows that lie eight apart align alike.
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

struct WritePixels {
  static constexpr Tiling kTiling = kPixelTiles;
  static constexpr int kThreads = kTileStrips;
  struct Shared {};

  template <class Team>
  static FEEDLINE_HD void run(Team& team, Shared&, const ImagePlan& image, uint32_t tile) {
    if (image.state->rejected) return;
    team.each([&](int t) {
      const Strip strip = strip_at(image, tile * kTileStrips + t);
      switch (image.layout) {
        case Layout::one_channel:
          return write_strip<Layout::one_channel>(image, strip);
        case Layout::ycbcr_444:
          return write_strip<Layout::ycbcr_444>(image, strip);
        case Layout::ycbcr_422:
          return write_strip<Layout::ycbcr_422>(image, strip);
        case Layout::ycbcr_420:
          return write_strip<Layout::ycbcr_420>(image, strip);
        case Layout::other:
          return write_strip<Layout::other>(image, strip);
      }
    });
  }

 private:
  struct Strip {
    uint32_t first_row, group;
  };

  // The first group of a row and its last two may overhang the window. They are numbered after
  // all the others, which keeps their slow stores out of most warps.
  static FEEDLINE_HD Strip strip_at(const ImagePlan& image, uint32_t index) {
    const uint32_t edges = lesser(image.groups_across, 3U);
    const uint32_t inner = image.groups_across - edges;
    const bool is_edge = index >= inner * image.strips_down;
    const uint32_t rank = is_edge ? index - inner * image.strips_down : index;
    const uint32_t across = is_edge ? edges : inner;
    const uint32_t down = rank / across;
    const uint32_t place = rank % across;
    return {down / kGroupPixels * kGroupPixels * kStripRows + down % kGroupPixels,
            !is_edge     ? 1 + place
            : place == 0 ? 0
                         : inner + place};
  }

  template <Layout kLayout>
  static FEEDLINE_HD void write_strip(const ImagePlan& image, Strip strip) {
    constexpr int kChannels = kLayout == Layout::one_channel ? 1 : 3;
    const Window window = image.window;
    const size_t pitch = window.width * kChannels;
    size_t line = strip.first_row * pitch;
    uint8_t* const pixels = image.pixels;
    // The pixel at this x starts on an 8-byte boundary, because 1 * 1 and 3 * 3 are 1 modulo 8.
    const int x = static_cast<int>(kGroupPixels * strip.group -
                                   (reinterpret_cast<uintptr_t>(pixels) + line) * kChannels % 8);
    if (x >= window.width) return;
    const bool has_one_plane = kLayout == Layout::other && image.plane_count == 1;
    const PlaneReader readers[3] = {{image.planes[0], window.x + x},
                                    {image.planes[has_one_plane ? 0 : 1], window.x + x},
                                    {image.planes[has_one_plane ? 0 : 2], window.x + x}};
    const bool is_ycbcr = kLayout != Layout::other || image.is_ycbcr;
    const bool blue_first = image.blue_first;
    const int end = lesser<int>(strip.first_row + kGroupPixels * kStripRows, window.height);
    FEEDLINE_KEEP_LOOP
    for (int row = strip.first_row; row < end; row += kGroupPixels, line += kGroupPixels * pitch) {
      Group samples[kChannels];
      FEEDLINE_UNROLL
      for (int i = 0; i < kChannels; ++i) read<kLayout>(readers[i], i, window.y + row, samples[i]);
      if constexpr (kChannels == 1) {
        store_group(samples[0], pixels + line, x, window.width);
      } else {
        int values[3 * kGroupPixels];
        interleave(samples, is_ycbcr, blue_first, values);
        store_group(values, pixels + line, x, window.width);
      }
    }
  }

  template <Layout kLayout>
  static FEEDLINE_HD void read(const PlaneReader& reader, int plane, int y, Group& samples) {
    if (kLayout == Layout::one_channel || kLayout == Layout::other) {
      reader.read_any(y, samples);
    } else if (kLayout == Layout::ycbcr_444 || plane == 0) {
      reader.read_full_size(y, samples);
    } else {
      reader.read_doubled_across<kLayout == Layout::ycbcr_420>(y, samples);
    }
  }

  static FEEDLINE_HD void interleave(const Group* samples, bool is_ycbcr, bool blue_first,
                                     int* values) {
    FEEDLINE_UNROLL
    for (int i = 0; i < kGroupPixels; ++i) {
      const Rgb color = is_ycbcr ? ycbcr_to_rgb(samples[0][i], samples[1][i], samples[2][i])
                                 : Rgb{samples[0][i], samples[1][i], samples[2][i]};
      values[3 * i] = blue_first ? color.blue : color.red;
      values[3 * i + 1] = color.green;
      values[3 * i + 2] = blue_first ? color.red : color.blue;
    }
  }

  template <int kValues>
  static FEEDLINE_HD void store_group(const int (&values)[kValues], uint8_t* line, int x,
                                      int width) {
    constexpr int kChannels = kValues / kGroupPixels;
    if (x >= 0 && x + kGroupPixels <= width) {
      FEEDLINE_UNROLL
      for (int i = 0; i < kValues; i += 8) {
        store(line + kChannels * x + i, pack_eight_bytes(values + i));
      }
      return;
    }
    FEEDLINE_UNROLL
    for (int i = 0; i < kValues; ++i) {
      if (static_cast<uint32_t>(x + i / kChannels) < static_cast<uint32_t>(width)) {
        line[kChannels * x + i] = clamp_to_byte(values[i]);
      }
    }
  }
};

}  // namespace feedline::jpeg::gpu
