#include "kernels/copy/transposition.h"

namespace feedline::copy {
namespace {

constexpr int kCacheLine = 64;
constexpr int kLeastSide = 16;
constexpr int kMostTransposedParts = 8;

Transposition::Axis plain(const CopyAxis& axis) {
  return {axis.extent, axis.stride, axis.to_stride};
}

}  // namespace

int64_t Transposition::tile_count() const {
  int64_t count = row_tiles * column_tiles;
  for (int i = 0; i < outer_rank; ++i) count *= outer[i].extent;
  return count;
}

std::optional<Transposition> as_transposition(const CopyJob& rows) {
  const CopyAxis &pixels = pixels_of(rows), &parts = parts_of(rows);
  const int64_t pixel_bytes = parts.extent * size_of(rows.to_type);
  if (std::abs(pixels.stride) < kCacheLine || pixels.extent < kLeastSide ||
      pixel_bytes > kUnitBytes || parts.extent > kMostTransposedParts ||
      carrier_of(rows) != Carrier::bits || is_padded(rows) || has_spaced_pixels(rows)) {
    return std::nullopt;
  }
  const auto outer = axes_of(rows).first(rows.rank - 2);
  const auto near = std::ranges::find_if(outer, [](const CopyAxis& axis) {
    return std::abs(axis.stride) <= kUnitBytes && axis.extent >= kLeastSide;
  });
  if (near == outer.end()) return std::nullopt;

  const int side = pixel_bytes * kMostTileSide * kMostTileSide <= kTransposedTileBytes
                       ? kMostTileSide
                       : kMostTileSide / 2;
  Transposition job{rows.from,
                    rows.to,
                    rows.to_type,
                    side,
                    (near->extent + side - 1) / side,
                    (pixels.extent + side - 1) / side,
                    plain(*near),
                    plain(pixels),
                    plain(parts)};
  for (const CopyAxis& axis : outer) {
    if (&axis != &*near) job.outer[job.outer_rank++] = plain(axis);
  }
  return job;
}

}  // namespace feedline::copy
