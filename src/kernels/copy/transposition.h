// A copy whose output rows run across the source's. Done row by row, it would fetch a cache line
// for each pixel, so both devices move square tiles through a small buffer instead.
#pragma once

#include <optional>

#include "core/unroll.h"
#include "kernels/copy/rows.h"
#include "kernels/copy/unit.h"

namespace feedline::copy {

/// The most that a tile holds.
inline constexpr int kTransposedTileBytes = 16384;
inline constexpr int kMostTileSide = 64;
/// The GPU leaves a gap after each line, so that a column of the buffer lies in different banks.
inline constexpr int kTileBufferWords = kTransposedTileBytes / 8 + kMostTileSide;

/// Strides are in bytes.
struct Transposition {
  struct Axis {
    int64_t extent, stride, to_stride;
  };
  /// Its corners, and its extents in pixels.
  struct Tile {
    const std::byte* from;
    std::byte* to;
    int rows, columns;
  };

  int64_t tile_count() const;

  /// `Index` lets the GPU divide in 32 bits.
  template <class Index>
  FEEDLINE_HD Tile tile(Index index) const {
    Tile tile{from, to, 0, 0};
    const auto advance = [&](const Axis& axis, int step, Index count) {
      const int64_t position = static_cast<int64_t>(index % count) * step;
      index /= count;
      tile.from += position * axis.stride;
      tile.to += position * axis.to_stride;
      return static_cast<int>(axis.extent - position < step ? axis.extent - position : step);
    };
    tile.rows = advance(rows, side, static_cast<Index>(row_tiles));
    tile.columns = advance(columns, side, static_cast<Index>(column_tiles));
    for (int i = 0; i < outer_rank; ++i) advance(outer[i], 1, static_cast<Index>(outer[i].extent));
    return tile;
  }

  const std::byte* from;
  std::byte* to;
  DType type;
  int side;  ///< Of a tile, in pixels.
  int64_t row_tiles, column_tiles;
  Axis rows;     ///< Of the output. From one to the next, the source moves only a few bytes.
  Axis columns;  ///< An output row's pixels.
  Axis parts;
  int outer_rank;
  Axis outer[kMaxCopyRank - 3];
};

/// One GPU thread's share of a tile. It keeps one place within a line, and steps through the lines.
template <class Bits>
class TileThread {
 public:
  FEEDLINE_HD TileThread(const Transposition& job, const Transposition::Tile& tile, int thread)
      : job_(job),
        tile_(tile),
        parts_(static_cast<int>(job.parts.extent)),
        width_(job.side * parts_),
        step_(kBlockThreads / width_),
        first_(thread / width_),
        place_(thread % width_) {}

  FEEDLINE_HD void fill(Bits* __restrict buffer) const {
    if (first_ >= step_ || pixel() >= tile_.rows) return;
    const int64_t stride = job_.columns.stride;
    const std::byte* from = tile_.from + pixel() * job_.rows.stride + part() * job_.parts.stride;
    for (int first = first_; first < tile_.columns; first += kInFlight * step_) {
      Bits values[kInFlight] = {};
      FEEDLINE_UNROLL
      for (int i = 0, column = first; i < kInFlight; ++i, column += step_) {
        if (column < tile_.columns) values[i] = load<Bits>(from + column * stride);
      }
      FEEDLINE_UNROLL
      for (int i = 0, column = first; i < kInFlight; ++i, column += step_) {
        if (column < tile_.columns) buffer[column * pitch() + place_] = values[i];
      }
    }
  }

  /// Once all threads have filled the buffer.
  FEEDLINE_HD void drain(const Bits* __restrict buffer) const {
    if (first_ >= step_ || pixel() >= tile_.columns) return;
    const int64_t stride = job_.rows.to_stride;
    std::byte* to = tile_.to + place_ * sizeof(Bits);
    const Bits* own = buffer + pixel() * pitch() + part();
    for (int row = first_; row < tile_.rows; row += step_)
      store(to + row * stride, own[row * parts_]);
  }

 private:
  static constexpr int kInFlight = sizeof(Bits) == 8 ? 8 : 16;

  FEEDLINE_HD int pixel() const { return place_ / parts_; }
  FEEDLINE_HD int part() const { return place_ % parts_; }
  FEEDLINE_HD int pitch() const { return width_ + (sizeof(Bits) == 8 ? 1 : 4 / sizeof(Bits)); }

  const Transposition& job_;
  const Transposition::Tile tile_;
  const int parts_, width_, step_, first_, place_;
};

/// Nothing for a job that is better done row by row.
std::optional<Transposition> as_transposition(const CopyJob& rows);

}  // namespace feedline::copy
