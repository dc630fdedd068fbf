// A correlation whose tile fits in shared memory with its margin. A block takes the kernel's slices
// in turn.
#pragma once

#include "kernels/filter/tile.cuh"

namespace feedline::filter {

struct DenseTile {
  int64_t pitch, rows;  ///< With the margin.
  int across, down;     ///< How many tiles cover a slice.

  FEEDLINE_HD explicit DenseTile(const DenseJob& job)
      : pitch(kTileColumns + int64_t{job.kernel.width - 1} * job.planes.channels),
        rows((kTileRows + job.kernel.height + 2) / 4 * 4),
        across((job.output.width * job.planes.channels - 1) / kTileColumns + 1),
        down((job.output.height - 1) / kTileRows + 1) {}

  FEEDLINE_HD int64_t shared_bytes() const { return (rows + 1) * pitch * sizeof(float); }
};

__global__ void __launch_bounds__(kTileThreads, 4) dense_kernel(TiledJobs<DenseJob> jobs) {
  extern __shared__ float staged[];
  const auto found = jobs.find();
  const DenseJob& job = found.job;
  const DenseTile tile(job);
  const Planes planes = job.planes;
  const Extents kernel = job.kernel;
  const int pitch = static_cast<int>(tile.pitch);
  const int band = found.index / tile.across, z = band / tile.down;
  const int left = found.index % tile.across * kTileColumns, top = band % tile.down * kTileRows;
  const int rows_here = min(kTileRows, job.output.height - top);
  const int column = threadIdx.x % kTileColumns, row = threadIdx.x / kTileColumns * kRun;
  const float fill = job.fill == nullptr ? 0 : load_as<float>(job.fill, planes.from_type, 0);
  auto* const columns = reinterpret_cast<int*>(staged + tile.rows * pitch);
  find_columns(planes, left - job.anchor.width * planes.channels, pitch, job.border, columns);

  constexpr int kRounds = kTileRows / kRoundRows;
  float sums[kRounds][kRun] = {};
  const float* weights = job.weights;
#pragma unroll 1
  for (int k = 0; k < kernel.depth; ++k) {
    __syncthreads();
    const Extents input = planes.extents;
    const int slice = inside(z + k - job.anchor.depth, input.depth, job.border);
#pragma unroll 1
    for (int done = 0, rows = rows_here + kernel.height - 1; done < rows; done += kTileRows) {
      const int y =
          inside(top - job.anchor.height + done + threadIdx.x % kWarp, input.height, job.border);
      const int start =
          (slice | y) < 0 ? -1 : (slice * input.height + y) * input.width * planes.channels;
      stage_rows<true>(planes, start, rows - done, columns, pitch, fill, staged + done * pitch);
    }
    __syncthreads();
#pragma unroll 1
    for (int y = 0; y < kernel.height; ++y) {
      const float* tap = staged + (row + y) * pitch + column;
#pragma unroll 1
      for (int x = 0; x < kernel.width; ++x, tap += planes.channels) {
        const float weight = __ldg(weights++);
        if (weight == 0) continue;
#pragma unroll
        for (int i = 0; i < kRounds * kRun; ++i) {
          sums[i / kRun][i % kRun] += weight * tap[(i / kRun * kRoundRows + i % kRun) * pitch];
        }
      }
    }
  }

  const uint32_t length = job.output.width * planes.channels;
  if (left + column >= length) return;
  static_assert(kRounds == 2);
#pragma unroll 1
  for (int y = row; y < rows_here; y += kRoundRows) {
    store_run(planes, (z * job.output.height + top + y) * length + left + column, length,
              rows_here - y, sums[0]);
#pragma unroll
    for (int i = 0; i < kRun; ++i) sums[0][i] = sums[1][i];
  }
}

}  // namespace feedline::filter
