// A pass in one kernel. A block brings a tile and its margin into shared memory as floats, filters
// the rows there, and writes the filtered columns out.
#pragma once

#include "core/dispatch.h"
#include "kernels/copy/tiles.cuh"
#include "kernels/copy/unit.h"
#include "kernels/filter/passes.h"
#include "kernels/pixel/bytes.h"

namespace feedline::filter {

/// A thread makes this many neighbouring sums, so each tap costs it just two loads.
inline constexpr int kRun = 8;
inline constexpr int kTileRows = 32;
inline constexpr int kTileColumns = 128;
/// Odd pitches keep threads that are on different rows out of each other's banks.
inline constexpr int kFilteredPitch = kTileColumns + 1;

struct PassTile {
  int pixels;  ///< Across; zero if there are too many channels.
  int pitch;   ///< Of the tile with its margin.
  int rows;    ///< With the margin.

  FEEDLINE_HD explicit PassTile(const Pass& pass)
      : pixels(kTileColumns / pass.planes.channels / kRun * kRun),
        pitch(pixels == 0 ? 0 : (pixels + 2 * pass.across.radius) * pass.planes.channels | 1),
        rows(kTileRows + 2 * pass.down.radius) {}

  FEEDLINE_HD int64_t shared_bytes() const {
    return (int64_t{rows} * (pitch + kFilteredPitch + 1) + pitch) * sizeof(float);
  }
};

/// For dividends and divisors below 2^15.
struct SmallDivisor {
  uint32_t inverse;

  __device__ explicit SmallDivisor(int divisor) : inverse(0x80000000U / divisor + 1) {}
  __device__ int divide(int dividend) const { return __umulhi(2 * dividend, inverse); }
};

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

template <class T>
__device__ __forceinline__ T output_from(float sum) {
  if constexpr (std::is_same_v<T, uint8_t>)
    return pixel::round_to_level(sum);
  else
    return convert<T>(sum);
}

__global__ void __launch_bounds__(kTileThreads, 4) pass_kernel(TiledJobs<Pass> passes) {
  extern __shared__ float staged[];
  const auto found = passes.find();
  const Pass pass = found.job;
  const PassTile tile(pass);
  const int height = pass.planes.extents.height, width = pass.planes.extents.width;
  const int channels = pass.planes.channels;
  const int across = (width - 1) / tile.pixels + 1;
  const int top = found.index / across * kTileRows, left = found.index % across * tile.pixels;
  const int rows_here = min(kTileRows, height - top), pixels_here = min(tile.pixels, width - left);
  const int rows = rows_here + 2 * pass.down.radius;

  float* const filtered = staged + tile.rows * tile.pitch;
  auto* const row_starts = reinterpret_cast<uint32_t*>(filtered + tile.rows * kFilteredPitch);
  uint32_t* const columns = row_starts + tile.rows;
  const SmallDivisor by_channels(channels), by_pitch(tile.pitch), by_rows(rows);
  for (int i = threadIdx.x; i < rows + tile.pitch; i += kTileThreads) {
    const bool is_row = i < rows;
    const int column = is_row ? 0 : i - rows;
    const int x = by_channels.divide(column);
    const int source = inside(is_row ? top - pass.down.radius + i : left - pass.across.radius + x,
                              is_row ? height : width);
    *(is_row ? row_starts + i : columns + column) =
        source * (is_row ? width : 1) * channels + column - x * channels;
  }
  __syncthreads();

  dispatch(pass.planes.from_type, [&]<class T>(std::type_identity<T>) {
    constexpr int kLoads = sizeof(T) == 1 || std::is_same_v<T, float> ? 8 : 2;
    const int last = rows * tile.pitch - 1;
#pragma unroll 1
    for (int first = threadIdx.x; first <= last; first += kLoads * kTileThreads) {
      T values[kLoads];
#pragma unroll
      for (int i = 0; i < kLoads; ++i) {
        const int at = min(first + i * kTileThreads, last);
        const int row = by_pitch.divide(at);
        values[i] = copy::load<T>(pass.planes.from +
                                  (row_starts[row] + columns[at - row * tile.pitch]) * sizeof(T));
      }
#pragma unroll
      for (int i = 0; i < kLoads; ++i) {
        const int at = first + i * kTileThreads;
        if (at <= last) staged[at] = convert<float>(values[i]);
      }
    }
  });
  __syncthreads();

  float sums[kRun];
  const int runs = rows * ((pixels_here + kRun - 1) / kRun) * channels;
#pragma unroll 1
  for (int run = threadIdx.x; run < runs; run += kTileThreads) {
    const int group = by_rows.divide(run), row = run - group * rows;
    const int column = group + by_channels.divide(group) * channels * (kRun - 1);
    filter_run(staged + row * tile.pitch + column + pass.across.radius * channels, channels,
               pass.across, sums);
#pragma unroll
    for (int i = 0; i < kRun; ++i) filtered[row * kFilteredPitch + column + i * channels] = sums[i];
  }
  __syncthreads();

  const int column = threadIdx.x % kTileColumns;
  if (column >= pixels_here * channels) return;
  const uint32_t length = width * channels;
#pragma unroll 1
  for (int row = threadIdx.x / kTileColumns * kRun; row < rows_here;
       row += kTileThreads / kTileColumns * kRun) {
    filter_run(filtered + (row + pass.down.radius) * kFilteredPitch + column, kFilteredPitch,
               pass.down, sums);
    const uint32_t first = (top + row) * length + left * channels + column;
    if (pass.addend != nullptr) {
#pragma unroll
      for (int i = 0; i < kRun; ++i) {
        if (row + i < rows_here) sums[i] += pass.addend[first + i * length];
      }
    }
    dispatch(pass.planes.to_type, [&]<class T>(std::type_identity<T>) {
#pragma unroll
      for (int i = 0; i < kRun; ++i) {
        if (row + i >= rows_here) break;
        copy::store(pass.planes.to + (first + i * length) * sizeof(T), output_from<T>(sums[i]));
      }
    });
  }
}

}  // namespace feedline::filter
