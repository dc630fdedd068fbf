#include "kernels/copy/chunk_kernels.h"
#include "kernels/copy/tiles.cuh"

namespace feedline {
namespace copy {
namespace {

static_assert(kBlockThreads == kTileThreads);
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

__global__ void __launch_bounds__(kTileThreads, 5)
    transposition_kernel(TiledJobs<Transposition> jobs) {
  __shared__ uint64_t buffer[kTileBufferWords];
  const auto found = jobs.find();
  const Transposition::Tile tile = found.job.tile(found.index);
  dispatch_size(size_of(found.job.type), [&](auto bits) {
    using Bits = typename decltype(bits)::type;
    const TileThread<Bits> thread(found.job, tile, threadIdx.x);
    thread.fill(reinterpret_cast<Bits*>(buffer));
    __syncthreads();
    thread.drain(reinterpret_cast<Bits*>(buffer));
  });
}

__global__ void __launch_bounds__(kTileThreads, 5)
    interleaving_kernel(TiledJobs<Interleaving> jobs) {
  const auto found = jobs.find();
  dispatch_size(found.job.element_size, [&](auto bits) {
    found.job.move<typename decltype(bits)::type>(found.index, threadIdx.x);
  });
}

template <class Job>
void launch_each(void (*kernel)(TiledJobs<Job>), const std::vector<Job>& jobs, GpuQueue& queue) {
  const auto tiled = upload_tiled<Job>({jobs.data(), jobs.size()}, queue,
                                       [](const Job& job) { return job.tile_count(); });
  launch_tiles("copy", kernel, tiled.tile_count, queue, tiled);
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
  const copy::GpuPlan plan = copy::plan_gpu_copies(jobs);
  for (const copy::ChunkPlan& chunks : plan.chunks) copy::launch(chunks, queue);
  copy::launch_each(copy::transposition_kernel, plan.transpositions, queue);
  copy::launch_each(copy::interleaving_kernel, plan.interleavings, queue);
}

}  // namespace feedline
