#include <vector>

#include "kernels/copy/tiles.cuh"
#include "kernels/generate/distributions.h"
#include "kernels/generate/generate.h"

namespace feedline {
namespace {

constexpr int kTilePairs = 8 * kTileThreads;

template <class Distribution>
__global__ void __launch_bounds__(kTileThreads)
    generate_kernel(TiledJobs<GenerateJob<Distribution>> jobs) {
  const auto tile = jobs.find();
  const GenerateJob<Distribution> job = tile.job;
  const int64_t first = int64_t{tile.index} * kTilePairs;
  const int64_t end = min(first + kTilePairs, (job.count + 1) / 2);
#pragma unroll 1
  for (int64_t pair = first + threadIdx.x; pair < end; pair += kTileThreads)
    generate_pair(job, pair);
}

// Points the jobs at GPU copies of their tables. Neighbours that share a table share its copy.
template <class Job>
void upload_tables(std::vector<Job>& jobs, GpuQueue& queue) {
  std::vector<double> tables;
  std::vector<size_t> starts(jobs.size());
  for (size_t i = 0; i < jobs.size(); ++i) {
    const Job& job = jobs[i];
    const bool shared =
        i > 0 && job.table == jobs[i - 1].table && job.table_size == jobs[i - 1].table_size;
    starts[i] = shared ? starts[i - 1] : tables.size();
    if (!shared) tables.insert(tables.end(), job.table, job.table + job.table_size);
  }
  const double* on_gpu = queue.upload<double>({tables.data(), tables.size()});
  for (size_t i = 0; i < jobs.size(); ++i) jobs[i].table = on_gpu + starts[i];
}

}  // namespace

template <class Distribution>
void launch_generate(std::span<const GenerateJob<Distribution>> jobs, GpuQueue& queue) {
  using Job = GenerateJob<Distribution>;
  std::vector<Job> staged(jobs.data(), jobs.data() + jobs.size());
  upload_tables(staged, queue);
  const auto tiled = upload_tiled<Job>({staged.data(), staged.size()}, queue, [](const Job& job) {
    return (job.count + 2 * kTilePairs - 1) / (2 * kTilePairs);
  });
  launch_tiles("generate", generate_kernel<Distribution>, tiled.tile_count, queue, tiled);
}

template void launch_generate(std::span<const GenerateJob<Bernoulli>>, GpuQueue&);
template void launch_generate(std::span<const GenerateJob<Uniform>>, GpuQueue&);

}  // namespace feedline
