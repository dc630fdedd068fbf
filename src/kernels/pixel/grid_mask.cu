#include "kernels/copy/tiles.cuh"
#include "kernels/pixel/grid_mask.h"
#include "kernels/pixel/units.cuh"

namespace feedline::pixel {
namespace {

using copy::kUnitBytes;

constexpr int kTileBytes = 4 * kTileThreads * kUnitBytes;

FEEDLINE_HD int64_t bytes_of(const GridMaskJob& job) {
  return int64_t{job.height} * job.width * job.pixel_bytes;
}

// A bit for each of the 16 bytes from `offset` on.
__device__ uint32_t hidden_bytes(const GridMaskJob& job, int64_t offset) {
  const auto pixel = static_cast<uint32_t>(offset / job.pixel_bytes);
  const uint32_t row = pixel / job.width;
  int column = static_cast<int>(pixel - row * job.width);
  auto y = static_cast<float>(row);
  const int step = static_cast<int>(min(job.pixel_bytes, int64_t{kUnitBytes}));
  int end = static_cast<int>(min((pixel + 1) * job.pixel_bytes - offset, int64_t{kUnitBytes}));
  uint32_t hidden = 0;
  for (int start = 0; start < kUnitBytes; start = end, end += step) {
    if (job.grid.hides(static_cast<float>(column), y)) hidden |= (1U << end) - (1U << start);
    if (++column == job.width) {
      column = 0;
      ++y;
    }
  }
  return hidden;
}

__global__ void __launch_bounds__(kTileThreads) grid_mask_kernel(TiledJobs<GridMaskJob> jobs) {
  const auto tile = jobs.find();
  const GridMaskJob job = tile.job;
  const int64_t bytes = bytes_of(job);
  const int head = (kUnitBytes - copy::misalignment(job.to)) % kUnitBytes;
  const int64_t body = max(bytes - head, int64_t{0}) / kUnitBytes * kUnitBytes;
  const int64_t first = head + int64_t{tile.index} * kTileBytes;
  const int64_t end = min(first + kTileBytes, head + body);
  for (int64_t at = first + threadIdx.x * kUnitBytes; at < end; at += kTileThreads * kUnitBytes) {
    copy::Unit unit[1];
    load_units(job.from + at, unit);
    const uint32_t hidden = hidden_bytes(job, at);
    for (int word = 0; word < 4; ++word) {
      // The product moves each of four bits to the bottom of a byte.
      unit[0].words[word] &= ~(((hidden >> 4 * word & 15) * 0x204081U & 0x1010101U) * 255);
    }
    store_unit(job.to + at, unit[0]);
  }
  if (tile.index == 0 && threadIdx.x < bytes - body) {
    const int64_t at = threadIdx.x < head ? threadIdx.x : threadIdx.x + body;
    job.to[at] = (hidden_bytes(job, at) & 1) != 0 ? std::byte{0} : job.from[at];
  }
}

}  // namespace

void launch_grid_masks(std::span<const GridMaskJob> jobs, GpuQueue& queue) {
  const auto tiled = upload_tiled(jobs, queue, [](const GridMaskJob& job) {
    return (bytes_of(job) + kTileBytes - 1) / kTileBytes;
  });
  launch_tiles("grid mask", grid_mask_kernel, tiled.tile_count, queue, tiled);
}

}  // namespace feedline::pixel
