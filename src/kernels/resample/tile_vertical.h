// One GPU thread's part of a tile's vertical pass, which also normalizes and writes the output.
#pragma once

#include "core/convert.h"
#include "kernels/resample/tile.h"

namespace feedline::resample {

template <class T>
FEEDLINE_HD T output_value(int32_t sum, const ChannelNormalization& channel) {
  if constexpr (std::is_same_v<T, uint8_t>) {
    return static_cast<uint8_t>(to_pixel(sum));
  } else {
    return convert<T>(normalize(static_cast<float>(to_pixel(sum)), channel));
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
  const int width = job.image.x.count;
  const int height = job.image.y.count;
  const int x = tile.x + thread % kFoursAcross * 4;
  if (x >= width) return;
  const ImageOutput output = job.image.output;
  const int pixel_count = width - x < 4 ? width - x : 4;
  const int taps = job.y.taps;
  const int32_t* table = tables + job.y.offset;

  FEEDLINE_NO_UNROLL
  for (int y = tile.rows.begin + thread / kFoursAcross; y < tile.rows.end;
       y += kTileThreads / kFoursAcross) {
    const int32_t* entry = table + y;
    const auto* row = &pixels.at(load_int(entry) - tile.source_rows.begin, thread % kFoursAcross);
    int32_t sums[kChannels][4];
    const auto add_rows = [&](auto count) {
      FEEDLINE_UNROLL
      for (int tap = 0; tap < count.value; ++tap, row += kFoursAcross) {
        entry += height;
        const int32_t weight = load_int(entry);
        const Four<uint32_t> four = *row;
        FEEDLINE_UNROLL
        for (int i = 0; i < 4 * kChannels; ++i) {
          sums[i / 4][i % 4] += weight * byte_of(four.values[i % 4], i / 4);
        }
      }
    };
    with_count(taps % 4, [&](auto count) {
      start_sums(sums);
      add_rows(count);
    });
    FEEDLINE_NO_UNROLL
    for (int left = (taps - 1) / 4; left > 0; --left) add_rows(std::integral_constant<int, 4>());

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
    case DType::bfloat16:
      return filter_columns<kChannels, BFloat16>(job, tile, tables, thread, pixels);
    case DType::float32:
      return filter_columns<kChannels, float>(job, tile, tables, thread, pixels);
    default:
      return filter_columns<kChannels, uint8_t>(job, tile, tables, thread, pixels);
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
