// One launch that calls `job(y, x)` for every `y < job.rows()` and `x < job.columns()` of each job.
#pragma once

#include "device/runtime.h"
#include "kernels/copy/tiles.cuh"

namespace feedline::filter {

inline constexpr int kElementColumns = 32;

template <class Job, int kRows>
__global__ void __launch_bounds__(kTileThreads) element_kernel(TiledJobs<Job> jobs) {
  const auto tile = jobs.find();
  const Job job = tile.job;
  const uint32_t across = (job.columns() + kElementColumns - 1U) / kElementColumns;
  const int x = tile.index % across * kElementColumns + threadIdx.x % kElementColumns;
  if (x >= job.columns()) return;
  const int top = tile.index / across * kRows;
  const int bottom = min(top + kRows, job.rows());
#pragma unroll 1
  for (int y = top + threadIdx.x / kElementColumns; y < bottom;
       y += kTileThreads / kElementColumns) {
    job(y, x);
  }
}

/// A block takes `kRows` rows, a multiple of 8: fewer suit a job whose elements are dear.
template <int kRows = 128, class Job>
void launch_elements(std::span<const Job> jobs, GpuQueue& queue, const char* name) {
  const auto tiled = upload_tiled(jobs, queue, [](const Job& job) {
    return (job.columns() + int64_t{kElementColumns} - 1) / kElementColumns *
           ((job.rows() + int64_t{kRows} - 1) / kRows);
  });
  launch_tiles(name, element_kernel<Job, kRows>, tiled.tile_count, queue, tiled);
}

}  // namespace feedline::filter
