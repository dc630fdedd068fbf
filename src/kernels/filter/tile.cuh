// What the tiled convolutions share. A block works on floats in shared memory, 32 rows at a time.
#pragma once

#include "core/dispatch.h"
#include "kernels/copy/tiles.cuh"
#include "kernels/copy/unit.h"
#include "kernels/element.h"
#include "kernels/filter/convolve.h"
#include "kernels/pixel/bytes.h"

namespace feedline::filter {

inline constexpr int kWarp = 32;
inline constexpr int kTileRows = kWarp;
inline constexpr int kTileColumns = 128;
/// A thread makes this many neighbouring sums at once.
inline constexpr int kRun = 8;
/// The rows that the block's threads cover with one run down each.
inline constexpr int kRoundRows = kTileThreads / kTileColumns * kRun;

template <class T>
__device__ __forceinline__ void store_sum(std::byte* to, uint32_t index, float sum) {
  if constexpr (std::is_same_v<T, uint8_t>) {
    copy::store(to + index, static_cast<uint8_t>(pixel::round_to_level(sum)));
  } else {
    copy::store(to + index * sizeof(T), convert<T>(sum));
  }
}

/// Notes where in a row each of `count` elements from `first` on is read, or -1 for the constant.
__device__ __forceinline__ void find_columns(const Planes& planes, int first, int count,
                                             Border border, int* columns) {
  const int channels = planes.channels, width = planes.extents.width;
  for (int i = threadIdx.x; i < count; i += kTileThreads) {
    int column = first + i;
    if (column < 0 || column >= width * channels) {
      const int x = column < 0 ? ~(~column / channels) : column / channels;
      const int source = inside(x, width, border);
      column = source < 0 ? -1 : column + (source - x) * channels;
    }
    columns[i] = column;
  }
}

/// Brings in up to 32 rows, rounded up to a multiple of 4. Each lane gives the start of the row
/// with its number, or -1 for the constant.
template <bool kMayFill>
__device__ __forceinline__ void stage_rows(const Planes& planes, int lane_start, int rows,
                                           const int* columns, int pitch, float fill,
                                           float* staged) {
  constexpr int kRows = kTileRows / (kTileThreads / kWarp);
  const int first_row = threadIdx.x / kWarp * kRows;
  if (first_row >= rows) return;
  int starts[kRows];
#pragma unroll
  for (int i = 0; i < kRows; ++i) starts[i] = __shfl_sync(~0U, lane_start, first_row + i);
  staged += first_row * pitch;
  dispatch(planes.from_type, [&]<class T>(std::type_identity<T>) {
    // The usual types keep many loads in flight.
    constexpr int kChunks = std::is_same_v<T, uint8_t> || std::is_same_v<T, float> ? 5 : 1;
#pragma unroll 1
    for (int first = threadIdx.x % kWarp; first < pitch; first += kChunks * kWarp) {
      float values[kChunks][kRows];
#pragma unroll
      for (int chunk = 0; chunk < kChunks; ++chunk) {
        const int column = columns[min(first + chunk * kWarp, pitch - 1)];
#pragma unroll
        for (int i = 0; i < kRows; ++i) {
          const bool is_filled = kMayFill && (starts[i] | column) < 0;
          const uint32_t at = is_filled ? 0 : starts[i] + column;
          const float value = convert<float>(copy::load<T>(planes.from + at * sizeof(T)));
          values[chunk][i] = is_filled ? fill : value;
        }
      }
#pragma unroll
      for (int chunk = 0; chunk < kChunks; ++chunk) {
        const int at = min(first + chunk * kWarp, pitch - 1);
#pragma unroll
        for (int i = 0; i < kRows; ++i) staged[i * pitch + at] = values[chunk][i];
      }
    }
  });
}

/// Writes the first `count` sums, `step` elements apart.
__device__ __forceinline__ void store_run(const Planes& planes, uint32_t first, uint32_t step,
                                          int count, const float (&sums)[kRun]) {
  dispatch(planes.to_type, [&]<class T>(std::type_identity<T>) {
#pragma unroll
    for (int i = 0; i < kRun; ++i) {
      if (i < count) store_sum<T>(planes.to, first + i * step, sums[i]);
    }
  });
}

}  // namespace feedline::filter
