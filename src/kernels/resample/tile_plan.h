// How a batch of images is cut into tiles, one for each block of GPU threads.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "kernels/resample/image.h"

namespace feedline::resample {

inline constexpr int kTileThreads = 128;
inline constexpr int kTileColumns = 32;
/// The most source rows under one tile: their horizontal pass fills the block's shared memory.
inline constexpr int kTileSourceRows = 128;

/// The launches, in order. Nearly every image needs only the last. The others serve images that go
/// vertical first, or whose vertical filter is too long for a tile.
enum class Stage : int8_t { early_tiles, long_columns, tiles };
inline constexpr int kStageCount = 3;

/// An axis's table has `1 + taps` rows with a word for each output: its first input, and then its
/// weights. Zero weights pad every output to `taps` inputs, which are all touched ones.
struct AxisTable {
  int64_t offset = 0;  ///< In words, within the batch's tables.
  IndexRange touched;
  int taps = 0;
};

struct TileJob {
  ImageResampleJob image;
  AxisTable x, y;
  int first_tile = 0;  ///< Tiles are numbered through the batch, stage after stage.
  int tile_count = 0;
  int tiles_across = 0;
  int tile_rows = 0;
  Stage stage = Stage::tiles;
  bool wide = false;  ///< Whether neighbouring columns lie far apart in the source.
};

struct TilePlan {
  std::vector<TileJob> jobs;
  std::array<IndexRange, kStageCount> stage_tiles;
  int64_t table_words = 0;
  int most_outputs = 0;  ///< The largest width plus height.

  int tile_count() const { return stage_tiles.back().end; }
};

/// `allocate` provides the images that pass between stages.
TilePlan plan_tiles(std::span<const ImageResampleJob> jobs,
                    const std::function<uint8_t*(size_t)>& allocate);

}  // namespace feedline::resample
