#include "core/convert.h"
#include "core/dispatch.h"
#include "kernels/copy/tiles.cuh"
#include "kernels/copy/unit.h"
#include "kernels/points/map_points.h"

namespace feedline {
namespace {

constexpr int kPerThread = 8;
constexpr int kTileOutputs = kPerThread * kTileThreads;

// A thread takes coordinates of the output, so that stores are coalesced for any size of point.
__global__ void __launch_bounds__(kTileThreads) map_points_kernel(TiledJobs<PointMapJob> jobs) {
  const auto tile = jobs.find();
  const PointMapJob job = tile.job;
  const int64_t first = int64_t{tile.index} * kTileOutputs, first_point = first / job.outputs;
  const auto skipped = static_cast<unsigned>(first - first_point * job.outputs);
  const auto count =
      static_cast<unsigned>(min(job.count * job.outputs - first, int64_t{kTileOutputs}));
  float results[kPerThread] = {};
  dispatch(job.from_type, [&](auto type) {
    using T = typename decltype(type)::type;
    const std::byte* from = job.from + first_point * job.inputs * sizeof(T);
    const unsigned place = skipped + threadIdx.x;
    unsigned point = place / job.outputs, i = place % job.outputs;
    const unsigned point_step = kTileThreads / job.outputs, i_step = kTileThreads % job.outputs;
#pragma unroll
    for (int k = 0; k < kPerThread; ++k) {
      if (k * kTileThreads + threadIdx.x >= count) break;
      const float* row = job.matrix + i * (job.inputs + 1);
#pragma unroll 1
      for (int j = 0; j < job.inputs; ++j) {
        const auto coordinate =
            convert<float>(copy::load<T>(from + (point * job.inputs + j) * sizeof(T)));
        results[k] = add_term(results[k], row[j], coordinate);
      }
      results[k] += row[job.inputs];
      point += point_step;
      if ((i += i_step) >= job.outputs) {
        i -= job.outputs;
        ++point;
      }
    }
  });
  dispatch(job.to_type, [&](auto type) {
    using T = typename decltype(type)::type;
#pragma unroll
    for (int k = 0; k < kPerThread; ++k) {
      const unsigned place = k * kTileThreads + threadIdx.x;
      if (place < count) copy::store(job.to + (first + place) * sizeof(T), convert<T>(results[k]));
    }
  });
}

size_t matrix_size(const PointMapJob& job) { return job.outputs * (job.inputs + 1); }

}  // namespace

void map_points(std::span<const PointMapJob> jobs, GpuQueue& queue) {
  std::vector<float> matrices;
  for (const PointMapJob& job : jobs)
    matrices.insert(matrices.end(), job.matrix, job.matrix + matrix_size(job));
  const float* next = queue.upload<float>({matrices.data(), matrices.size()});
  std::vector<PointMapJob> on_gpu(jobs.begin(), jobs.end());
  for (PointMapJob& job : on_gpu) {
    job.matrix = next;
    next += matrix_size(job);
  }
  const auto tiled =
      upload_tiled<PointMapJob>({on_gpu.data(), on_gpu.size()}, queue, [](const PointMapJob& job) {
        return (job.count * job.outputs + kTileOutputs - 1) / kTileOutputs;
      });
  launch_tiles("map_points", map_points_kernel, tiled.tile_count, queue, tiled);
}

}  // namespace feedline
