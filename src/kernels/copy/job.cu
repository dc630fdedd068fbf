#include "kernels/copy/chunk_kernels.h"
#include "kernels/copy/tiles.cuh"

namespace feedline {
namespace copy {
namespace {

constexpr int kTileChunks = 4 * kTileThreads;

template <class Kernel>
__global__ void __launch_bounds__(kTileThreads, Kernel::kResidentBlocks)
    copy_kernel(TiledJobs<ChunkJob> jobs, const ChannelValues* __restrict__ channels) {
  __shared__ ChunkJob job;
  const auto tile = jobs.find();
  static_assert(sizeof job <= kTileThreads * sizeof(uint32_t));
  if (threadIdx.x < sizeof job / sizeof(uint32_t)) {
    reinterpret_cast<uint32_t*>(&job)[threadIdx.x] =
        reinterpret_cast<const uint32_t*>(&tile.job)[threadIdx.x];
  }
  __syncthreads();
  const uint32_t end = min((tile.index + 1) * kTileChunks, job.chunk_count);
#pragma unroll 1
  for (uint32_t index = tile.index * kTileChunks + threadIdx.x; index < end;
       index += kTileThreads) {
    // Keeps the job in shared memory: in registers it would halve the threads in flight.
    asm volatile("" ::: "memory");
    Kernel::run(job, channels, index);
  }
}

void launch(const ChunkPlan& plan, GpuQueue& queue) {
  const auto tiled = upload_tiled<ChunkJob>(
      {plan.jobs.data(), plan.jobs.size()}, queue,
      [](const ChunkJob& job) { return (job.chunk_count + kTileChunks - 1) / kTileChunks; });
  const auto* channels = queue.upload<ChannelValues>({plan.channels.data(), plan.channels.size()});
  dispatch_kernel(plan, [&](auto kernel) {
    copy_kernel<decltype(kernel)>
        <<<tiled.tile_count, kTileThreads, 0, static_cast<cudaStream_t>(queue.stream())>>>(
            tiled, channels);
  });
  cuda::check_launch("copy");
}

}  // namespace
}  // namespace copy

void launch_copies(std::span<const CopyJob> jobs, GpuQueue& queue) {
  for (const copy::ChunkPlan& plan : copy::plan_chunks(jobs)) copy::launch(plan, queue);
}

}  // namespace feedline
