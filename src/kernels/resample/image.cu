#include <algorithm>

#include "kernels/resample/image.h"
#include "kernels/resample/tile_horizontal.h"
#include "kernels/resample/tile_tables.h"
#include "kernels/resample/tile_vertical.h"

namespace feedline {
namespace resample {
namespace {

constexpr int kTableThreads = 128;
constexpr int kMostTableBlocks = 32;
constexpr int kTileBlocksPerMultiprocessor = 8;

__global__ void __launch_bounds__(kTableThreads)
    resample_tables(const TileJob* __restrict__ jobs, int32_t* __restrict__ tables,
                    int* __restrict__ tile_owners) {
  fill_tables(jobs[blockIdx.x], blockIdx.x, blockIdx.y * kTableThreads + threadIdx.x,
              gridDim.y * kTableThreads, tables, tile_owners);
}

__global__ void __launch_bounds__(kTileThreads, kTileBlocksPerMultiprocessor)
    resample_tiles(const TileJob* __restrict__ jobs, const int32_t* __restrict__ tables,
                   const int* __restrict__ tile_owners, int first_tile) {
  __shared__ TilePixels pixels;
  const int tile_number = first_tile + blockIdx.x;
  const TileJob& job = jobs[tile_owners[tile_number]];
  const Tile tile = locate_tile(job, tile_number, tables);
  with_count(job.image.source.channels, [&](auto channels) {
    horizontal_pass<channels.value>(job, tile, tables, threadIdx.x, pixels);
    __syncthreads();
    vertical_pass<channels.value>(job, tile, tables, threadIdx.x, pixels);
  });
}

__global__ void __launch_bounds__(kTileThreads)
    resample_long_columns(const TileJob* __restrict__ jobs, const int32_t* __restrict__ tables,
                          const int* __restrict__ tile_owners, int first_tile) {
  const int tile_number = first_tile + blockIdx.x;
  filter_long_column(jobs[tile_owners[tile_number]], tile_number, tables, threadIdx.x);
}

}  // namespace
}  // namespace resample

void resample_images(std::span<const ImageResampleJob> jobs, GpuQueue& queue) {
  using namespace resample;
  const TilePlan plan =
      plan_tiles(jobs, [&](size_t bytes) { return queue.scratch<uint8_t>(bytes); });
  if (plan.jobs.empty()) return;
  const auto stream = static_cast<cudaStream_t>(queue.stream());
  const TileJob* tile_jobs = queue.upload<TileJob>(plan.jobs);
  int32_t* tables = queue.scratch<int32_t>(plan.table_words);
  int* tile_owners = queue.scratch<int>(plan.tile_count());

  const int table_blocks = (plan.most_outputs + kTableThreads - 1) / kTableThreads;
  const dim3 table_grid(plan.jobs.size(), std::min(table_blocks, kMostTableBlocks));
  resample_tables<<<table_grid, kTableThreads, 0, stream>>>(tile_jobs, tables, tile_owners);
  cuda::check_launch("resample_tables");

  for (const Stage stage : {Stage::early_tiles, Stage::long_columns, Stage::tiles}) {
    const IndexRange tiles = plan.stage_tiles[static_cast<int>(stage)];
    if (tiles.size() == 0) continue;
    const auto kernel = stage == Stage::long_columns ? resample_long_columns : resample_tiles;
    kernel<<<tiles.size(), kTileThreads, 0, stream>>>(tile_jobs, tables, tile_owners, tiles.begin);
    cuda::check_launch("resample_tiles");
  }
}

}  // namespace feedline
