// A pass in one kernel. A block goes down a strip: it brings rows into shared memory, filters them
// there, and writes the filtered columns out.
#pragma once

#include "kernels/filter/passes.h"
#include "kernels/filter/tile.cuh"

namespace feedline::filter {

inline constexpr int kStripRows = 8 * kTileRows;
/// Odd pitches keep threads that are on different rows out of each other's banks.
inline constexpr int kFilteredPitch = kTileColumns + 1;

struct PassTile {
  int pixels;  ///< Across; zero if there are too many channels.
  int pitch;   ///< Of the rows with their margins.

  FEEDLINE_HD explicit PassTile(const Pass& pass)
      : pixels(kTileColumns / pass.planes.channels / kRun * kRun),
        pitch(pixels == 0 ? 0 : (pixels + 2 * pass.across.radius) * pass.planes.channels | 1) {}

  FEEDLINE_HD int64_t shared_bytes(const Pass& pass) const {
    return (int64_t{kTileRows + 1} * pitch + (kTileRows + 2 * pass.down.radius) * kFilteredPitch) *
           sizeof(float);
  }
};

/// Each pair of taps costs a run just two loads.
__device__ __forceinline__ void filter_run(const float* first, int step, WindowView window,
                                           float (&sums)[kRun]) {
  float before[kRun], after[kRun];
  const float centre = __ldg(window.weights);
#pragma unroll
  for (int i = 0; i < kRun; ++i) {
    before[i] = after[i] = first[i * step];
    sums[i] = centre * before[i];
  }
  const float* last = first + (kRun - 1) * step;
  // The two arrays are rings, which come full circle in each round of the outer loop.
#pragma unroll 1
  for (int done = 0;; done += kRun) {
#pragma unroll
    for (int k = 1; k <= kRun; ++k) {
      if (done + k > window.radius) return;
      const float weight = __ldg(window.weights + done + k);
      before[kRun - k] = *(first -= step);
      after[k - 1] = *(last += step);
#pragma unroll
      for (int i = 0; i < kRun; ++i) {
        sums[i] += weight * (before[(i + kRun - k) % kRun] + after[(i + k) % kRun]);
      }
    }
  }
}

__global__ void __launch_bounds__(kTileThreads, 4) pass_kernel(TiledJobs<Pass> passes) {
  extern __shared__ float staged[];
  const auto found = passes.find();
  const Pass pass = found.job;
  const PassTile tile(pass);
  const int height = pass.planes.extents.height, width = pass.planes.extents.width;
  const int channels = pass.planes.channels, length = width * channels;
  const int across = (width - 1) / tile.pixels + 1;
  const int top = found.index / across * kStripRows, left = found.index % across * tile.pixels;
  const int bottom = top + min(kStripRows, height - top), pixels = min(tile.pixels, width - left);
  const int margin = 2 * pass.down.radius;
  const int lane = threadIdx.x % kWarp, column = threadIdx.x % kTileColumns;

  auto* const columns = reinterpret_cast<int*>(staged + kTileRows * tile.pitch);
  float* const filtered = staged + (kTileRows + 1) * tile.pitch;
  find_columns(pass.planes, (left - pass.across.radius) * channels, tile.pitch, Border::reflect_101,
               columns);
  __syncthreads();

  // Across, a lane takes a row, and a warp takes two runs: one channel of 8 pixels each.
  const auto run_start = [=](int run) { return run + run / channels * channels * (kRun - 1); };
  const int first_run = run_start(threadIdx.x / kWarp);
  const int second_run = run_start((kTileThreads + threadIdx.x) / kWarp);
  const int runs_end = (pixels + kRun - 1) / kRun * kRun * channels;

  float sums[kRun];
#pragma unroll 1
  for (int y = top, ready = 0; y < bottom; y += kTileRows, ready = margin) {
    const int rows = min(kTileRows, bottom - y);
#pragma unroll 1
    for (; ready < rows + margin; ready += kTileRows) {
      const int count = rows + margin - ready;
      const int source = inside(y - pass.down.radius + ready + lane, height);
      stage_rows<false>(pass.planes, source * length, count, columns, tile.pitch, 0, staged);
      __syncthreads();
#pragma unroll 1
      for (int start = first_run; start < runs_end && lane < count;
           start = start == first_run ? second_run : runs_end) {
        filter_run(staged + lane * tile.pitch + start + pass.across.radius * channels, channels,
                   pass.across, sums);
        float* out = filtered + (ready + lane) * kFilteredPitch + start;
#pragma unroll
        for (int i = 0; i < kRun; ++i) out[i * channels] = sums[i];
      }
      __syncthreads();
    }

#pragma unroll 1
    for (int row = threadIdx.x / kTileColumns * kRun; row < rows && column < pixels * channels;
         row += kRoundRows) {
      filter_run(filtered + (row + pass.down.radius) * kFilteredPitch + column, kFilteredPitch,
                 pass.down, sums);
      const int first = (y + row) * length + left * channels + column;
      if (pass.addend != nullptr) {
#pragma unroll
        for (int i = 0; i < kRun; ++i) {
          if (row + i < rows) sums[i] += pass.addend[first + i * length];
        }
      }
      store_run(pass.planes, first, length, rows - row, sums);
    }
    __syncthreads();
    // The last rows are the next tile's first.
#pragma unroll 1
    for (int row = threadIdx.x / kTileColumns; row < margin; row += kTileThreads / kTileColumns) {
      filtered[row * kFilteredPitch + column] =
          filtered[(row + kTileRows) * kFilteredPitch + column];
    }
  }
}

}  // namespace feedline::filter
