#include "kernels/copy/dense.h"
#include "kernels/copy/tiles.cuh"

namespace feedline {
namespace {

struct DensifyJob {
  const std::byte* from;
  std::byte* to;
  int64_t count, extents[kMaxRank], strides[kMaxRank];
  int rank, element_size;
};

__global__ void densify_kernel(TiledJobs<DensifyJob> jobs) {
  const auto [job, tile] = jobs.find();
  const int64_t index = int64_t{tile} * kTileThreads + threadIdx.x;
  if (index >= job.count) return;
  int64_t offset = 0, rest = index;
  for (int axis = job.rank - 1; axis >= 0; --axis) {
    offset += rest % job.extents[axis] * job.strides[axis];
    rest /= job.extents[axis];
  }
  memcpy(job.to + index * job.element_size, job.from + offset, job.element_size);
}

}  // namespace

void densify(std::span<const StridedArray> arrays, GpuQueue& queue) {
  std::vector<DensifyJob> jobs;
  for (const StridedArray& array : arrays) {
    jobs.push_back({array.data,
                    array.to,
                    array.shape.volume(),
                    {},
                    {},
                    array.shape.rank(),
                    array.element_size});
    std::copy(array.shape.begin(), array.shape.end(), jobs.back().extents);
    std::copy(array.strides.begin(), array.strides.end(), jobs.back().strides);
  }
  const auto tiled = upload_tiled(
      std::span<const DensifyJob>(jobs.data(), jobs.size()), queue,
      [](const DensifyJob& job) { return (job.count + kTileThreads - 1) / kTileThreads; });
  if (tiled.tile_count == 0) return;
  densify_kernel<<<tiled.tile_count, kTileThreads, 0, static_cast<cudaStream_t>(queue.stream())>>>(
      tiled);
  cuda::check_launch("densify");
}

}  // namespace feedline
