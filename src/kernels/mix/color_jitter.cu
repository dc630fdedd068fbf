#include "kernels/copy/tiles.cuh"
#include "kernels/mix/color_jitter.h"
#include "kernels/mix/elements.h"

namespace feedline::mix {
namespace {

constexpr int kTilePixels = 8 * kTileThreads;
using Sum = unsigned long long;

// Each pixel is worked out twice up to the contrast step, which is cheaper than storing it.
template <bool kFindsMeans>
__global__ void __launch_bounds__(kTileThreads)
    color_jitter_kernel(TiledJobs<ColorJob> jobs, Sum* sums) {
  const auto tile = jobs.find();
  const ColorJob& job = tile.job;
  Sum& total = sums[&job - jobs.jobs];
  const int64_t first = int64_t{tile.index} * kTilePixels;
  const int64_t end = min(first + kTilePixels, job.run.count);
  const int contrast_at = job.steps.contrast_at();
  if (kFindsMeans && contrast_at == job.steps.count) return;

  with_type(job.run.from_type, [&]<class T>(std::type_identity<T>) {
    if constexpr (kFindsMeans) {
      Sum sum = 0;
#pragma unroll 1
      for (int64_t i = first + threadIdx.x; i < end; i += kTileThreads) {
        sum += luma_before_contrast<T>(job, i, contrast_at);
      }
      for (int lanes = 16; lanes > 0; lanes /= 2) sum += __shfl_down_sync(~0U, sum, lanes);
      if (threadIdx.x % 32 == 0) atomicAdd(&total, sum);
    } else {
      const auto mean = ColorsOf<T>::mean(total, job.run.count);
#pragma unroll 1
      for (int64_t i = first + threadIdx.x; i < end; i += kTileThreads)
        jitter_pixel<T>(job, i, mean);
    }
  });
}

}  // namespace

void launch_color_jitter(std::span<const ColorJob> jobs, GpuQueue& queue) {
  const auto tiled = upload_tiled(jobs, queue, [](const ColorJob& job) {
    return (job.run.count + kTilePixels - 1) / kTilePixels;
  });
  if (tiled.tile_count == 0) return;
  Sum* sums = queue.scratch<Sum>(jobs.size());
  queue.fill(sums, 0, jobs.size() * sizeof(Sum));
  for (auto* kernel : {color_jitter_kernel<true>, color_jitter_kernel<false>}) {
    launch_tiles("color_jitter", kernel, tiled.tile_count, queue, tiled, sums);
  }
}

}  // namespace feedline::mix
