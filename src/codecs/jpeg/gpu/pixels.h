// Upsamples the planes, converts colours and writes the window. A thread computes groups of eight
// pixels, placed so that their stores are aligned; rows that lie eight apart align alike.
#pragma once

#include "codecs/jpeg/gpu/plane_reader.h"

namespace feedline::jpeg::gpu {

struct WritePixels {
  static constexpr Tiling kTiling = kPixelTiles;
  static constexpr int kThreads = kTileStrips;
  struct Strip {
    int first_row;
    int x;  ///< In the window, from -7.
  };
  struct Shared {
    Strip strips[kThreads];
    uint64_t words[kStripRows][3 * kThreads];
  };

  template <class Team>
  static FEEDLINE_HD void run(Team& team, Shared& shared, const ImagePlan& image, uint32_t tile) {
    if (image.state->rejected) return;
    const Layout layout = image.layout;
    team.each([&](int t) {
      shared.strips[t] =
          strip_at(image, tile * kTileStrips + t, layout == Layout::one_channel ? 1 : 3);
      switch (layout) {
        case Layout::one_channel:
          return compute<Layout::one_channel>(t, shared, image);
        case Layout::ycbcr_444:
          return compute<Layout::ycbcr_444>(t, shared, image);
        case Layout::ycbcr_422:
          return compute<Layout::ycbcr_422>(t, shared, image);
        case Layout::ycbcr_420:
          return compute<Layout::ycbcr_420>(t, shared, image);
        case Layout::other:
          return compute<Layout::other>(t, shared, image);
      }
    });
    team.each([&](int t) {
      if (layout == Layout::one_channel) return write_out<1>(t, shared, image);
      write_out<3>(t, shared, image);
    });
  }

 private:
  // The first group of a row and its last two may overhang the window. They are numbered after
  // all the others, which keeps their slow stores out of most warps.
  static FEEDLINE_HD Strip strip_at(const ImagePlan& image, uint32_t index, int channels) {
    const uint32_t edges = lesser(image.groups_across, 3U);
    const uint32_t inner = image.groups_across - edges;
    const bool is_edge = index >= inner * image.strips_down;
    const uint32_t rank = is_edge ? index - inner * image.strips_down : index;
    const uint32_t across = is_edge ? edges : inner;
    const uint32_t down = rank / across;
    const uint32_t place = rank % across;
    const uint32_t row = down / kGroupPixels * kGroupPixels * kStripRows + down % kGroupPixels;
    const uint32_t group = !is_edge ? 1 + place : place == 0 ? 0 : inner + place;
    const uint32_t line =
        reinterpret_cast<uintptr_t>(image.pixels) + row * image.window.width * channels;
    // The pixel at this x starts on an 8-byte boundary, because 1 * 1 and 3 * 3 are 1 modulo 8.
    return {static_cast<int>(row), static_cast<int>(kGroupPixels * group - line * channels % 8)};
  }

  template <Layout kLayout>
  static FEEDLINE_HD void compute(int t, Shared& shared, const ImagePlan& image) {
    constexpr int kChannels = kLayout == Layout::one_channel ? 1 : 3;
    const Window window = image.window;
    const auto [first_row, x] = shared.strips[t];
    if (x >= window.width) return;
    const bool has_one_plane =
        kChannels == 1 || (kLayout == Layout::other && image.plane_count == 1);
    const PlaneReader readers[3] = {{image.planes[0], window.x + x},
                                    {image.planes[has_one_plane ? 0 : 1], window.x + x},
                                    {image.planes[has_one_plane ? 0 : 2], window.x + x}};
    const bool is_ycbcr = kLayout != Layout::other || image.is_ycbcr;
    const bool blue_first = image.blue_first;
    FEEDLINE_NO_UNROLL
    for (int n = 0; n < kStripRows && first_row + n * kGroupPixels < window.height; ++n) {
      const int y = window.y + first_row + n * kGroupPixels;
      Group samples[kChannels];
      FEEDLINE_UNROLL
      for (int i = 0; i < kChannels; ++i) read<kLayout>(readers[i], i, y, samples[i]);
      if constexpr (kChannels == 1) {
        shared.words[n][t] = pack_eight_bytes(samples[0]);
      } else {
        int values[3 * kGroupPixels];
        interleave(samples, is_ycbcr, blue_first, values);
        FEEDLINE_UNROLL
        for (int i = 0; i < 3; ++i) shared.words[n][3 * t + i] = pack_eight_bytes(values + 8 * i);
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

  // Neighbouring threads write neighbouring words. Each writing its own three would take three
  // times the cache transactions, which limit this stage.
  template <int kChannels>
  static FEEDLINE_HD void write_out(uint32_t t, const Shared& shared, const ImagePlan& image) {
    const int pitch = image.window.width * kChannels;
    const int height = image.window.height;
    uint8_t* const pixels = image.pixels;
    FEEDLINE_UNROLL
    for (uint32_t i = 0; i < kChannels; ++i) {
      const uint32_t word = i * kThreads + t;
      const Strip strip = shared.strips[word / kChannels];
      const int offset = strip.x * kChannels + static_cast<int>(word % kChannels * 8);
      const auto each_row = [&](auto&& write) {
        int64_t at = int64_t{strip.first_row} * pitch + offset;
        FEEDLINE_UNROLL
        for (int n = 0; n < kStripRows; ++n, at += kGroupPixels * pitch) {
          if (strip.first_row + n * kGroupPixels < height) write(at, shared.words[n][word]);
        }
      };
      if (offset >= 0 && offset + 8 <= pitch) {
        each_row([&](int64_t at, uint64_t bytes) { store(pixels + at, bytes); });
        continue;
      }
      FEEDLINE_NO_UNROLL
      for (int byte = greater(-offset, 0); byte < lesser(pitch - offset, 8); ++byte) {
        each_row([&](int64_t at, uint64_t bytes) { pixels[at + byte] = bytes >> 8 * byte; });
      }
    }
  }
};

}  // namespace feedline::jpeg::gpu
