// One GPU thread's part of a tile's horizontal pass: one column, in every few rows. It reads the
// source in aligned words, and only those that hold a byte that it needs.
#pragma once

#include "kernels/resample/tile.h"

namespace feedline::resample {

/// How far apart a thread's rows are. As a multiple of 4, it gives them all the same misalignment.
inline constexpr int kRowSpacing = kTileThreads / kTileColumns;
/// Rows that are filtered together share their weights and overlap their loads.
inline constexpr int kRowsAtOnce = 4;
static_assert(kRowSpacing % 4 == 0 && kTileSourceRows % (kRowSpacing * kRowsAtOnce) == 0);

struct ThreadColumn {
  const uint8_t* start;  ///< The word with the first tap of the first row.
  int misalignment;
  int64_t step;  ///< To the thread's next row.
  const int32_t* weights;
  int weight_stride;
  int taps;
  int column;
  IndexRange rows;  ///< Within the tile.
};

/// Adds `kTaps` pixels of each row, which start `misalignment` bytes into a word.
template <int kChannels, int kTaps, int kRows>
FEEDLINE_HD void add_taps(const uint8_t* const (&rows)[kRows], int misalignment,
                          const int32_t* weights, int weight_stride,
                          int32_t (&sums)[kRows][kChannels]) {
  constexpr int kBytes = kChannels * kTaps;
  constexpr int kWords = (kBytes + 3) / 4;
  const bool needs_another_word = misalignment + kBytes > 4 * kWords;
  uint32_t words[kRows][kWords + 1];
  FEEDLINE_UNROLL
  for (int row = 0; row < kRows; ++row) {
    FEEDLINE_UNROLL
    for (int i = 0; i < kWords; ++i) words[row][i] = load_word(rows[row] + 4 * i);
    words[row][kWords] = needs_another_word ? load_word(rows[row] + 4 * kWords) : 0;
  }
  FEEDLINE_UNROLL
  for (int tap = 0; tap < kTaps; ++tap) {
    const int32_t weight = load_int(weights + tap * weight_stride);
    FEEDLINE_UNROLL
    for (int row = 0; row < kRows; ++row) {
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
FEEDLINE_HD void filter_rows(ThreadColumn own, TilePixels& pixels) {
  // Going from the last taps to the first lets the common, short filters start their sums for free.
  const int groups = (own.taps - kLastTaps) / 4;
  own.start += groups * 4 * kChannels;
  own.weights += int64_t{groups} * 4 * own.weight_stride;
  FEEDLINE_NO_UNROLL
  for (int top = own.rows.begin; top < own.rows.end; top += kRowSpacing * kRowsAtOnce) {
    const uint8_t* rows[kRowsAtOnce] = {own.start};
    FEEDLINE_UNROLL
    for (int row = 1; row < kRowsAtOnce; ++row) {
      rows[row] = rows[row - 1];
      if (top + row * kRowSpacing < own.rows.end) rows[row] += own.step;
    }
    int32_t sums[kRowsAtOnce][kChannels];
    start_sums(sums);
    const int32_t* weights = own.weights;
    add_taps<kChannels, kLastTaps>(rows, own.misalignment, weights, own.weight_stride, sums);
    FEEDLINE_NO_UNROLL
    for (int group = 0; group < groups; ++group) {
      weights -= 4 * own.weight_stride;
      FEEDLINE_UNROLL
      for (const uint8_t*& row : rows) row -= 4 * kChannels;
      add_taps<kChannels, 4>(rows, own.misalignment, weights, own.weight_stride, sums);
    }
    FEEDLINE_UNROLL
    for (int row = 0; row < kRowsAtOnce; ++row) {
      pixels.set(top + row * kRowSpacing, own.column, pack_pixels(sums[row]));
    }
    own.start += own.step * kRowsAtOnce;
  }
}

/// For columns that lie far apart. Several such rows at once would not fit in the L1 cache, so this
/// takes one row at a time, in long runs of taps.
template <int kChannels>
FEEDLINE_HD void filter_wide_rows(ThreadColumn own, TilePixels& pixels) {
  FEEDLINE_NO_UNROLL
  for (int row = own.rows.begin; row < own.rows.end; row += kRowSpacing, own.start += own.step) {
    const uint8_t* next[1] = {own.start};
    const int32_t* weights = own.weights;
    int32_t sums[1][kChannels];
    start_sums(sums);
    int left = own.taps;
    const auto add = [&](auto count) {
      add_taps<kChannels, count.value>(next, own.misalignment, weights, own.weight_stride, sums);
      next[0] += count.value * kChannels;
      weights += count.value * own.weight_stride;
    };
    FEEDLINE_NO_UNROLL
    for (; left > 8; left -= 8) add(std::integral_constant<int, 8>());
    if (left > 4) add(std::integral_constant<int, 4>());
    with_count(left % 4, add);
    pixels.set(row, own.column, pack_pixels(sums[0]));
  }
}

template <int kChannels>
FEEDLINE_HD void horizontal_pass(const TileJob& job, const Tile& tile, const int32_t* tables,
                                 int thread, TilePixels& pixels) {
  const int width = job.image.x.count;
  const int column = thread % kTileColumns;
  const IndexRange rows{thread / kTileColumns, tile.source_rows.size()};
  if (rows.begin >= rows.end) return;
  // Columns beyond the edge repeat the last one, so that the vertical pass reads defined values.
  const int x = tile.x + column < width ? tile.x + column : width - 1;
  const int32_t* entry = tables + job.x.offset + x;
  const uint8_t* start =
      pixel_at(job.image.source, load_int(entry), tile.source_rows.begin + rows.begin);
  const int misalignment = static_cast<int>(reinterpret_cast<uintptr_t>(start) % 4);
  const ThreadColumn own{start - misalignment,
                         misalignment,
                         job.image.source.row_stride * kRowSpacing,
                         entry + width,
                         width,
                         job.x.taps,
                         column,
                         rows};
  if (job.wide) return filter_wide_rows<kChannels>(own, pixels);
  with_count(own.taps % 4, [&](auto last) { filter_rows<kChannels, last.value>(own, pixels); });
}

}  // namespace feedline::resample
