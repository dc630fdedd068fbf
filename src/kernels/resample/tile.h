// A tile of an image on the GPU. Its horizontal pass goes from the source to shared memory,
// and after a barrier the vertical pass goes from there to the output.
#pragma once

#include <type_traits>

#include "kernels/resample/image_passes.h"
#include "kernels/resample/tile_plan.h"
#include "kernels/resample/tile_words.h"

namespace feedline::resample {

inline constexpr int kFoursAcross = kTileColumns / 4;

/// The horizontal pass's result, with a pixel in each word.
struct TilePixels {
  Four<uint32_t> fours[kTileSourceRows * kFoursAcross];

  FEEDLINE_HD const Four<uint32_t>& at(int row, int four) const {
    return fours[row * kFoursAcross + four];
  }
  FEEDLINE_HD void set(int row, unsigned column, uint32_t pixel) {
    fours[row * kFoursAcross + column / 4].values[column % 4] = pixel;
  }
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

template <int kRows, int kColumns>
FEEDLINE_HD void start_sums(int32_t (&sums)[kRows][kColumns]) {
  FEEDLINE_UNROLL
  for (int i = 0; i < kRows * kColumns; ++i) sums[i / kColumns][i % kColumns] = kWeightHalf;
}

/// Calls `body` with a count of 1, 2, 3 or else 4, as a type.
template <class Body>
FEEDLINE_HD void with_count(int count, const Body& body) {
  switch (count) {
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

}  // namespace feedline::resample
