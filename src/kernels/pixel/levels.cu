#include <vector>

#include "kernels/copy/tiles.cuh"
#include "kernels/pixel/levels.h"

namespace feedline::pixel {
namespace {

static_assert(kTileThreads == kLevels);
constexpr int kTilePixels = 32 * kTileThreads;
constexpr int kJobLevels = 3 * kLevels;

__global__ void __launch_bounds__(kTileThreads)
    histogram_kernel(TiledJobs<LevelsJob> jobs, uint32_t* histograms) {
  __shared__ uint32_t counts[3][kLevels];
  for (auto& channel : counts) channel[threadIdx.x] = 0;
  const auto tile = jobs.find();
  const LevelsJob job = tile.job;
  __syncthreads();
  const auto [step, channel_step] = job.run.from_strides;
  const int64_t first = int64_t{tile.index} * kTilePixels;
  const auto* from = reinterpret_cast<const uint8_t*>(job.run.from) + first * step;
  const int here = static_cast<int>(min(job.run.count - first, int64_t{kTilePixels}));
  if (job.channels == 1) {
#pragma unroll 8
    for (int i = threadIdx.x; i < here; i += kTileThreads) {
      atomicAdd(&counts[0][__ldg(from + i * step)], 1);
    }
  } else {
#pragma unroll 4
    for (int i = threadIdx.x; i < here; i += kTileThreads) {
      int levels[3];
      for (int c = 0; c < 3; ++c) levels[c] = __ldg(from + i * step + c * channel_step);
      if (job.rule == LevelRule::contrast) {
        atomicAdd(&counts[0][luma_of(levels[0], levels[1], levels[2])], 1);
      } else {
        for (int c = 0; c < 3; ++c) atomicAdd(&counts[c][levels[c]], 1);
      }
    }
  }
  __syncthreads();
  uint32_t* histogram = histograms + (&tile.job - jobs.jobs) * kJobLevels + threadIdx.x;
  for (int c = 0; c < 3; ++c) {
    if (const uint32_t count = counts[c][threadIdx.x]) atomicAdd(histogram + c * kLevels, count);
  }
}

// A block for each job and channel, and a thread for each level.
__global__ void __launch_bounds__(kLevels)
    table_kernel(const LevelsJob* jobs, const uint32_t* histograms, uint8_t* tables) {
  __shared__ uint32_t counts[kLevels];
  const LevelsJob job = jobs[blockIdx.x];
  if (job.run.count == 0 || blockIdx.y >= job.channels) return;
  const int level = threadIdx.x;
  const size_t base = size_t{blockIdx.x} * kJobLevels;
  counts[level] =
      histograms[base + (job.rule == LevelRule::contrast ? 0 : blockIdx.y) * kLevels + level];
  __syncthreads();
  LevelSummary all{.lowest = kLevels, .count = job.run.count};
  uint32_t below = 0;
#pragma unroll 8
  for (int other = 0; other < kLevels; ++other) {
    const uint32_t count = counts[other];
    below += other < level ? count : 0;
    all.sum += int64_t{count} * other;
    all.lowest = count == 0 ? all.lowest : min(all.lowest, other);
    all.highest = count == 0 ? all.highest : other;
  }
  all.at_lowest = counts[all.lowest];
  all.at_highest = counts[all.highest];
  tables[base + blockIdx.y * kLevels + level] = new_level(job, all, level, below, counts[level]);
}

}  // namespace

void launch_levels(std::span<const LevelsJob> jobs, GpuQueue& queue) {
  const auto tiled = upload_tiled(jobs, queue, [](const LevelsJob& job) {
    return (job.run.count + kTilePixels - 1) / kTilePixels;
  });
  if (tiled.tile_count == 0) return;
  const auto stream = static_cast<cudaStream_t>(queue.stream());
  auto* histograms = queue.scratch<uint32_t>(jobs.size() * kJobLevels);
  auto* tables = queue.scratch<uint8_t>(jobs.size() * kJobLevels);
  queue.fill(histograms, 0, jobs.size() * kJobLevels * sizeof(uint32_t));
  histogram_kernel<<<tiled.tile_count, kTileThreads, 0, stream>>>(tiled, histograms);
  table_kernel<<<dim3(tiled.job_count, 3), kLevels, 0, stream>>>(tiled.jobs, histograms, tables);
  cuda::check_launch("histogram");

  std::vector<Job> lookups;
  lookups.reserve(jobs.size());
  for (const LevelsJob& job : jobs) {
    lookups.push_back(
        {job.run, job.channels == 3 ? Map(Lookup<3>{tables}) : Map(Lookup<1>{tables})});
    tables += kJobLevels;
  }
  launch_jobs(lookups, queue);
}

}  // namespace feedline::pixel
