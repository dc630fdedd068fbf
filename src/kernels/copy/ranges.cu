#include "kernels/copy/dense.h"
#include "kernels/copy/tiles.cuh"
#include "kernels/copy/unit.h"

namespace feedline {
namespace {

using namespace copy;

constexpr int kUnitsPerThread = 4;
constexpr int kTileUnits = kTileThreads * kUnitsPerThread;

// A range as single bytes, then aligned units of the destination, then single bytes. The ends are
// long enough that the source's units lie inside the range too.
struct Split {
  int64_t head, units, tail;
};

FEEDLINE_HD Split split(const ByteCopy& range) {
  const auto bytes = static_cast<int64_t>(range.bytes);
  const int margin = misalignment(range.to) == misalignment(range.from) ? 0 : kUnitBytes;
  const int64_t head = (kUnitBytes - misalignment(range.to)) % kUnitBytes + margin;
  if (bytes < head + margin) return {bytes, 0, 0};
  const int64_t units = (bytes - head - margin) / kUnitBytes;
  return {head, units, bytes - head - units * kUnitBytes};
}

__global__ void __launch_bounds__(kTileThreads) copy_ranges_kernel(TiledJobs<ByteCopy> ranges) {
  const auto tile = ranges.find();
  const ByteCopy range = tile.job;
  const auto [head, units, tail] = split(range);
  const int64_t first = int64_t{tile.index} * kTileUnits + threadIdx.x;

  const int offset = misalignment(range.from + head);
  const std::byte* from = range.from + head - offset + first * kUnitBytes;
  std::byte* to = range.to + head + first * kUnitBytes;
  constexpr int kStep = kTileThreads * kUnitBytes;
  Unit low[kUnitsPerThread], high[kUnitsPerThread] = {};
#pragma unroll
  for (int i = 0; i < kUnitsPerThread; ++i) {
    if (first + i * kTileThreads >= units) continue;
    low[i] = load<Unit>(from + i * kStep);
    if (offset != 0) high[i] = load<Unit>(from + i * kStep + kUnitBytes);
  }
#pragma unroll
  for (int i = 0; i < kUnitsPerThread; ++i) {
    if (first + i * kTileThreads >= units) continue;
    store(to + i * kStep, join_units(low[i], high[i], offset));
  }
  if (first < head + tail) {
    const int64_t at = first < head ? first : first + units * kUnitBytes;
    range.to[at] = range.from[at];
  }
}

}  // namespace

void copy_ranges(std::span<const ByteCopy> ranges, GpuQueue& queue) {
  const auto tiled = upload_tiled(ranges, queue, [](const ByteCopy& range) -> int64_t {
    if (range.bytes == 0) return 0;
    return std::max<int64_t>(1, (split(range).units + kTileUnits - 1) / kTileUnits);
  });
  launch_tiles("copy_ranges", copy_ranges_kernel, tiled.tile_count, queue, tiled);
}

}  // namespace feedline
