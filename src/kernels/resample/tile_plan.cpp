#include "kernels/resample/tile_plan.h"

#include <algorithm>

#include "kernels/resample/image_passes.h"

namespace feedline::resample {
namespace {

/// With more taps, neighbouring tiles would repeat over half of each other's horizontal pass.
constexpr int kMaxTileTaps = kTileSourceRows / 3;

/// From this distance between columns on, a multiprocessor's rows in flight outgrow its L1 cache.
constexpr int kWideColumnBytes = 20;

int divide_up(int64_t value, int unit) { return static_cast<int>((value + unit - 1) / unit); }

AxisTable add_table(const ResampleAxis& axis, TilePlan& plan) {
  const IndexRange touched = touched_inputs(axis);
  const AxisTable table{plan.table_words, touched, std::min(max_taps(axis), touched.size())};
  constexpr int kSectorWords = 8;
  plan.table_words += ((int64_t{table.taps} + 1) * axis.count + kSectorWords - 1) & -kSectorWords;
  return table;
}

void add_job(const ImageResampleJob& image, Stage stage, TilePlan& plan) {
  TileJob job{image, add_table(image.x, plan), add_table(image.y, plan)};
  job.stage = stage;
  job.wide = std::fabs(image.x.scale) * image.source.channels >= kWideColumnBytes;
  if (stage == Stage::long_columns) {
    job.tiles_across = divide_up(int64_t{image.x.count} * image.source.channels, kTileThreads);
    job.tile_rows = 1;
  } else {
    // Two rows are spare for the rounding of the first and last outputs' positions.
    const double fitting = 1 + (kTileSourceRows - job.y.taps - 2) / std::fabs(image.y.scale);
    const int tiles_down = divide_up(image.y.count, floor_clamped(fitting, 1, kTileSourceRows));
    job.tiles_across = divide_up(image.x.count, kTileColumns);
    job.tile_rows = divide_up(image.y.count, tiles_down);
  }
  job.tile_count = job.tiles_across * divide_up(image.y.count, job.tile_rows);
  int& stage_count = plan.stage_tiles[static_cast<int>(stage)].end;
  job.first_tile = stage_count;
  stage_count += job.tile_count;
  plan.most_outputs = std::max(plan.most_outputs, image.x.count + image.y.count);
  plan.jobs.push_back(job);
}

}  // namespace

TilePlan plan_tiles(std::span<const ImageResampleJob> jobs,
                    const std::function<uint8_t*(size_t)>& allocate) {
  TilePlan plan;
  plan.jobs.reserve(jobs.size());
  for (ImageResampleJob job : jobs) {
    if (is_empty(job)) continue;
    const bool vertical_first = goes_vertical_first(job);
    if (vertical_first || max_taps(job.y) > kMaxTileTaps) {
      if (!vertical_first) {
        add_job(split_off(Pass::horizontal, job, allocate), Stage::early_tiles, plan);
      }
      add_job(split_off(Pass::vertical, job, allocate), Stage::long_columns, plan);
    }
    add_job(job, Stage::tiles, plan);
  }

  int total = 0;
  for (IndexRange& tiles : plan.stage_tiles) {
    tiles = {total, total + tiles.end};
    total = tiles.end;
  }
  for (TileJob& job : plan.jobs) {
    job.first_tile += plan.stage_tiles[static_cast<int>(job.stage)].begin;
  }
  return plan;
}

}  // namespace feedline::resample
