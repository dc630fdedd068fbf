// One launch for a ragged batch: each job is cut into tiles, and each block takes one tile.
#pragma once

#include <cstring>
#include <limits>
#include <span>

#include "device/runtime.h"
#include "feedline/error.h"
#include "feedline/gpu_queue.h"

namespace feedline {

inline constexpr int kTileThreads = 256;

template <class Job>
struct TiledJobs {
  const Job* jobs;
  const uint32_t* first_tiles;  ///< Of each job.
  uint32_t job_count;
  uint32_t tile_count;  ///< The number of blocks to launch.

  struct Tile {
    const Job& job;
    uint32_t index;  ///< Within the job.
  };

  /// This block's tile. All its threads search together, so 256 jobs cost one load each.
  __device__ Tile find() const {
    uint32_t first = 0;
    for (uint32_t count = job_count; count > 1;) {
      const uint32_t step = (count + kTileThreads - 1) / kTileThreads;
      const uint32_t probe = threadIdx.x * step;
      const uint32_t skipped =
          (__syncthreads_count(probe < count && first_tiles[first + probe] <= blockIdx.x) - 1) *
          step;
      first += skipped;
      count = min(step, count - skipped);
    }
    return {jobs[first], blockIdx.x - first_tiles[first]};
  }
};

/// Uploads the jobs and their table in one transfer. `count_tiles(job)` may be zero.
template <class Job, class CountTiles>
TiledJobs<Job> upload_tiled(std::span<const Job> jobs, GpuQueue& queue,
                            const CountTiles& count_tiles) {
  static_assert(std::is_trivially_copyable_v<Job> && sizeof(Job) % sizeof(uint32_t) == 0);
  if (jobs.empty()) return {};
  const size_t bytes = jobs.size_bytes() + jobs.size() * sizeof(uint32_t);
  auto* staged = queue.pinned<std::byte>(bytes);
  std::memcpy(staged, jobs.data(), jobs.size_bytes());
  auto* first_tiles = reinterpret_cast<uint32_t*>(staged + jobs.size_bytes());
  int64_t total = 0;
  for (const Job& job : jobs) {
    *first_tiles++ = static_cast<uint32_t>(total);
    total += count_tiles(job);
  }
  if (total == 0) return {};
  if (total > std::numeric_limits<int>::max()) {
    throw Error(ErrorKind::invalid_argument,
                "expected a batch of fewer than 2^31 tiles, got " + std::to_string(total));
  }
  auto* on_gpu = queue.scratch<std::byte>(bytes);
  queue.copy(on_gpu, staged, bytes);
  return {reinterpret_cast<const Job*>(on_gpu),
          reinterpret_cast<const uint32_t*>(on_gpu + jobs.size_bytes()),
          static_cast<uint32_t>(jobs.size()), static_cast<uint32_t>(total)};
}

/// A block of `kTileThreads` for each tile, if there are any. `name` is for errors.
template <class... Parameters>
void launch_tiles(const char* name, void (*kernel)(Parameters...), uint32_t tile_count,
                  GpuQueue& queue, const std::type_identity_t<Parameters>&... arguments) {
  if (tile_count == 0) return;
  kernel<<<tile_count, kTileThreads, 0, static_cast<cudaStream_t>(queue.stream())>>>(arguments...);
  cuda::check_launch(name);
}

}  // namespace feedline
