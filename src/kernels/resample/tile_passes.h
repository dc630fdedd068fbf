// What one GPU thread does for a tile. The horizontal pass goes from the source to shared memory,
// and after a barrier the vertical pass goes from there to the output.
#pragma once

#include <type_traits>

#include "kernels/resample/image_passes.h"
#include "kernels/resample/tile_plan.h"
#include "kernels/resample/tile_words.h"

namespace feedline::resample {

/// The horizontal pass's result, with a pixel in each word.
struct TilePixels {
  Four<uint32_t> rows[kTileSourceRows][kTileColumns / 4];
};

struct Tile {
  int x;
  IndexRange rows;
  IndexRange source_rows;
};

FEEDLINE_HD Tile locate_tile(const TileJob& job, int tile_number, const int32_t* tables) {
  const unsigned index = tile_number - job.first_tile;
  const int x = static_cast<int>(index % job.tiles_across) * kTileColumns;
  const int top = static_cast<int>(index / job.tiles_across) * job.tile_rows;
  const int height = job.image.y.count;
  const int bottom = top + job.tile_rows < height ? top + job.tile_rows : height;
  const int a = load_int(tables + job.y.offset + top);
  const int b = load_int(tables + job.y.offset + bottom - 1);
  return {x, {top, bottom}, {a < b ? a : b, (a < b ? b : a) + job.y.taps}};
}

/// A thread filters one column in this many rows at once, to share weights and overlap loads.
inline constexpr int kRowsAtOnce = 4;
/// How far apart those rows are. As a multiple of 4, it gives them all the same misalignment.
inline constexpr int kRowSpacing = kTileThreads / kTileColumns;
static_assert(kRowSpacing % 4 == 0 && kTileSourceRows % (kRowSpacing * kRowsAtOnce) == 0);

/// Adds `kTaps` pixels of each row, which start `misalignment` bytes into a word.
template <int kChannels, int kTaps>
FEEDLINE_HD void add_taps(const uint8_t* const (&rows)[kRowsAtOnce], int misalignment,
                          const int32_t* weights, int weight_stride,
                          int32_t (&sums)[kRowsAtOnce][kChannels]) {
  constexpr int kBytes = kChannels * kTaps;
  constexpr int kWords = (kBytes + 3) / 4;
  const bool needs_another_word = misalignment + kBytes > 4 * kWords;
  uint32_t words[kRowsAtOnce][kWords + 1];
  FEEDLINE_UNROLL
  for (int row = 0; row < kRowsAtOnce; ++row) {
    FEEDLINE_UNROLL
    for (int i = 0; i < kWords; ++i) words[row][i] = load_word(rows[row] + 4 * i);
    words[row][kWords] = needs_another_word ? load_word(rows[row] + 4 * kWords) : 0;
  }
  FEEDLINE_UNROLL
  for (int tap = 0; tap < kTaps; ++tap) {
    const int32_t weight = load_int(weights + tap * weight_stride);
    FEEDLINE_UNROLL
    for (int row = 0; row < kRowsAtOnce; ++row) {
      FEEDLINE_UNROLL
      for (int channel = 0; channel < kChannels; ++channel) {
        const int byte = tap * kChannels + channel;
        const uint32_t* pair = &words[row][byte / 4];
        sums[row][channel] +=
            weight * byte_of(straddling_word(pair[0], pair[1], misalignment), byte % 4);
      }
    }
  }
}

/// `kLastTaps` is what remains of the taps after whole groups of four: from 1 to 4.
template <int kChannels, int kLastTaps>
FEEDLINE_HD void filter_rows(const TileJob& job, const Tile& tile, const int32_t* tables,
                             int thread, TilePixels& pixels) {
  const int width = job.image.x.count;
  const int column = thread % kTileColumns;
  const int first_row = thread / kTileColumns;
  const int row_count = tile.source_rows.size();
  if (first_row >= row_count) return;
  // Columns beyond the edge repeat the last one, so that the vertical pass reads defined values.
  const int x = tile.x + column < width ? tile.x + column : width - 1;
  const int32_t* entry = tables + job.x.offset + x;
  const int groups = (job.x.taps - kLastTaps) / 4;
  const int64_t step = job.image.source.row_stride * kRowSpacing;
  const uint8_t* start =
      pixel_at(job.image.source, load_int(entry), tile.source_rows.begin + first_row);
  const int misalignment = static_cast<int>(reinterpret_cast<uintptr_t>(start) % 4);
  start -= misalignment;

  FEEDLINE_NO_UNROLL
  for (int top = first_row; top < row_count; top += kRowSpacing * kRowsAtOnce) {
    const uint8_t* rows[kRowsAtOnce] = {start};
    int32_t sums[kRowsAtOnce][kChannels];
    FEEDLINE_UNROLL
    for (int row = 0; row < kRowsAtOnce; ++row) {
      if (row > 0) rows[row] = rows[row - 1] + (top + row * kRowSpacing < row_count ? step : 0);
      FEEDLINE_UNROLL
      for (int32_t& sum : sums[row]) sum = kWeightHalf;
    }
    const int32_t* weights = entry + width;
    FEEDLINE_NO_UNROLL
    for (int group = 0; group < groups; ++group, weights += int64_t{4} * width) {
      add_taps<kChannels, 4>(rows, misalignment, weights, width, sums);
      FEEDLINE_UNROLL
      for (const uint8_t*& row : rows) row += 4 * kChannels;
    }
    add_taps<kChannels, kLastTaps>(rows, misalignment, weights, width, sums);
    FEEDLINE_UNROLL
    for (int row = 0; row < kRowsAtOnce; ++row) {
      pixels.rows[top + row * kRowSpacing][column / 4].values[column % 4] = pack_pixels(sums[row]);
    }
    start += step * kRowsAtOnce;
  }
}

template <int kChannels>
FEEDLINE_HD void horizontal_pass(const TileJob& job, const Tile& tile, const int32_t* tables,
                                 int thread, TilePixels& pixels) {
  switch (job.x.taps % 4) {
    case 1:
      return filter_rows<kChannels, 1>(job, tile, tables, thread, pixels);
    case 2:
      return filter_rows<kChannels, 2>(job, tile, tables, thread, pixels);
    case 3:
      return filter_rows<kChannels, 3>(job, tile, tables, thread, pixels);
    default:
      return filter_rows<kChannels, 4>(job, tile, tables, thread, pixels);
  }
}

template <class T>
FEEDLINE_HD T output_value(int32_t sum, const ChannelNormalization& channel) {
  if constexpr (std::is_same_v<T, uint8_t>) {
    return static_cast<uint8_t>(to_pixel(sum));
  } else if constexpr (std::is_same_v<T, Half>) {
    return to_half(normalize(static_cast<float>(to_pixel(sum)), channel));
  } else {
    return normalize(static_cast<float>(to_pixel(sum)), channel);
  }
}

/// Writes up to four pixels, of `kStored` channels each.
template <int kStored, class T>
FEEDLINE_HD void store_interleaved(const Four<T> (&channels)[4], int pixel_count, T* to) {
  FEEDLINE_UNROLL
  for (int first = 0; first < 4 * kStored; first += 4) {
    Four<T> four;
    FEEDLINE_UNROLL
    for (int i = 0; i < 4; ++i) {
      four.values[i] = channels[(first + i) % kStored].values[(first + i) / kStored];
    }
    store_four(four, pixel_count * kStored - first, to + first);
  }
}

/// A thread makes four neighbouring pixels in each of its rows.
template <int kChannels, class T>
FEEDLINE_HD void filter_columns(const TileJob& job, const Tile& tile, const int32_t* tables,
                                int thread, const TilePixels& pixels) {
  constexpr int kThreadsAcross = kTileColumns / 4;
  const int width = job.image.x.count;
  const int height = job.image.y.count;
  const int x = tile.x + thread % kThreadsAcross * 4;
  if (x >= width) return;
  const ImageOutput output = job.image.output;
  const int pixel_count = width - x < 4 ? width - x : 4;
  const int taps = job.y.taps;
  const int32_t* table = tables + job.y.offset;

  FEEDLINE_NO_UNROLL
  for (int y = tile.rows.begin + thread / kThreadsAcross; y < tile.rows.end;
       y += kTileThreads / kThreadsAcross) {
    const int32_t* entry = table + y;
    const int first_row = load_int(entry) - tile.source_rows.begin;
    int32_t sums[kChannels][4];
    FEEDLINE_UNROLL
    for (int i = 0; i < 4 * kChannels; ++i) sums[i / 4][i % 4] = kWeightHalf;
    FEEDLINE_NO_UNROLL
    for (int row = first_row; row < first_row + taps; ++row) {
      entry += height;
      const int32_t weight = load_int(entry);
      const Four<uint32_t> four = pixels.rows[row][thread % kThreadsAcross];
      FEEDLINE_UNROLL
      for (int i = 0; i < 4 * kChannels; ++i) {
        sums[i / 4][i % 4] += weight * byte_of(four.values[i % 4], i / 4);
      }
    }

    Four<T> channels[4] = {};
    FEEDLINE_UNROLL
    for (int i = 0; i < 4 * kChannels; ++i) {
      channels[i / 4].values[i % 4] =
          output_value<T>(sums[i / 4][i % 4], output.normalization[i / 4]);
    }
    T* data = static_cast<T*>(output.data);
    const int64_t pixel = int64_t{y} * width + x;
    if (output.planar) {
      FEEDLINE_UNROLL
      for (int channel = 0; channel < 4; ++channel) {
        if (channel >= kChannels && !output.pad_to_four) break;
        store_four(channels[channel], pixel_count,
                   data + pixel + int64_t{width} * height * channel);
      }
    } else if (output.pad_to_four) {
      store_interleaved<4>(channels, pixel_count, data + pixel * 4);
    } else {
      store_interleaved<kChannels>(channels, pixel_count, data + pixel * kChannels);
    }
  }
}

template <int kChannels>
FEEDLINE_HD void vertical_pass(const TileJob& job, const Tile& tile, const int32_t* tables,
                               int thread, const TilePixels& pixels) {
  switch (job.image.output.type) {
    case DType::float16:
      return filter_columns<kChannels, Half>(job, tile, tables, thread, pixels);
    case DType::float32:
      return filter_columns<kChannels, float>(job, tile, tables, thread, pixels);
    default:
      return filter_columns<kChannels, uint8_t>(job, tile, tables, thread, pixels);
  }
}

/// Calls `body` with the channel count as a type.
template <class Body>
FEEDLINE_HD void with_channels(int channels, const Body& body) {
  switch (channels) {
    case 1:
      return body(std::integral_constant<int, 1>());
    case 2:
      return body(std::integral_constant<int, 2>());
    case 3:
      return body(std::integral_constant<int, 3>());
    default:
      return body(std::integral_constant<int, 4>());
  }
}

/// The `long_columns` stage: a thread makes one byte, straight from the source.
FEEDLINE_HD void filter_long_column(const TileJob& job, int tile_number, const int32_t* tables,
                                    int thread) {
  const ImageResampleJob& image = job.image;
  const int index = tile_number - job.first_tile;
  const int y = index / job.tiles_across;
  const int64_t byte = int64_t{index % job.tiles_across} * kTileThreads + thread;
  const int64_t row_bytes = int64_t{image.x.count} * image.source.channels;
  if (byte >= row_bytes) return;
  const int32_t* entry = tables + job.y.offset + y;
  const uint8_t* column = pixel_at(image.source, image.x.first, load_int(entry)) + byte;
  int32_t sum = kWeightHalf;
  for (int tap = 0; tap < job.y.taps; ++tap) {
    entry += image.y.count;
    sum += load_int(entry) * column[tap * image.source.row_stride];
  }
  static_cast<uint8_t*>(image.output.data)[y * row_bytes + byte] = to_pixel(sum);
}

}  // namespace feedline::resample
