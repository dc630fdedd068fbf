#include "kernels/copy/tiles.cuh"
#include "kernels/copy/unit.h"
#include "kernels/mix/elements.h"

namespace feedline::mix {
namespace {

constexpr int kUnitsPerThread = 4;
constexpr int kBlendTileBytes = kTileThreads * kUnitsPerThread * copy::kUnitBytes;
// A warp takes a stretch of one row of a patch.
constexpr int kPatchTileRows = kTileThreads / 32;
constexpr int kPatchTileColumns = 512;

template <class T>
struct alignas(copy::kUnitBytes) UnitOf {
  T items[copy::kUnitBytes / sizeof(T)];
};

__global__ void __launch_bounds__(kTileThreads) blend_kernel(TiledJobs<Blend> jobs) {
  const auto tile = jobs.find();
  const Blend blend = tile.job;
  const int64_t start = int64_t{tile.index} * kBlendTileBytes;
  const int bytes = min(blend.count * size_of(blend.type) - start, int64_t{kBlendTileBytes});
  std::byte* to = blend.to + start;
  const std::byte *first = blend.first + start, *second = blend.second + start;
  const bool is_aligned =
      (copy::misalignment(to) | copy::misalignment(first) | copy::misalignment(second)) == 0;
  const int in_units = is_aligned ? bytes - bytes % copy::kUnitBytes : 0;

  with_type(blend.type, [&]<class T>(std::type_identity<T>) {
    for (int at = threadIdx.x * copy::kUnitBytes; at < in_units;
         at += kTileThreads * copy::kUnitBytes) {
      auto unit = copy::same_bits<UnitOf<T>>(copy::load<copy::Unit>(first + at));
      const auto other = copy::same_bits<UnitOf<T>>(copy::load<copy::Unit>(second + at));
#pragma unroll
      for (int i = 0; i < copy::kUnitBytes / sizeof(T); ++i) {
        unit.items[i] = blended(blend, unit.items[i], other.items[i]);
      }
      copy::store(to + at, copy::same_bits<copy::Unit>(unit));
    }
    for (int at = in_units + threadIdx.x * sizeof(T); at < bytes; at += kTileThreads * sizeof(T)) {
      copy::store(to + at, blended(blend, copy::load<T>(first + at), copy::load<T>(second + at)));
    }
  });
}

FEEDLINE_HD int64_t tiles_across(const Patch& patch) {
  return (patch.columns + kPatchTileColumns - 1) / kPatchTileColumns;
}

__global__ void __launch_bounds__(kTileThreads) patch_kernel(TiledJobs<Patch> jobs) {
  const auto tile = jobs.find();
  const Patch& patch = tile.job;
  const auto across = static_cast<uint32_t>(tiles_across(patch));
  const int64_t row = int64_t{tile.index / across} * kPatchTileRows + threadIdx.x / 32;
  const int64_t first = int64_t{tile.index % across} * kPatchTileColumns;
  const int64_t end = min(first + kPatchTileColumns, patch.columns);
  if (row >= patch.rows) return;
  with_type(patch.type, [&]<class T>(std::type_identity<T>) {
    for (int64_t column = first + threadIdx.x % 32; column < end; column += 32) {
      copy::store(patch.to + (row * patch.stride + column) * sizeof(T),
                  painted<T>(patch, row, column));
    }
  });
}

int64_t count_tiles(const Blend& blend) {
  return (blend.count * size_of(blend.type) + kBlendTileBytes - 1) / kBlendTileBytes;
}

int64_t count_tiles(const Patch& patch) {
  return (patch.rows + kPatchTileRows - 1) / kPatchTileRows * tiles_across(patch);
}

template <class Job>
void launch(void (*kernel)(TiledJobs<Job>), const std::vector<Job>& jobs, GpuQueue& queue) {
  const auto tiled =
      upload_tiled<Job>(jobs, queue, [](const Job& job) { return count_tiles(job); });
  launch_tiles("mix", kernel, tiled.tile_count, queue, tiled);
}

}  // namespace

void run(const Work& work, GpuQueue& queue) {
  copy_ranges(work.copies, queue);
  launch(blend_kernel, work.blends, queue);
  launch(patch_kernel, work.backgrounds, queue);
  launch(patch_kernel, work.patches, queue);
}

}  // namespace feedline::mix
