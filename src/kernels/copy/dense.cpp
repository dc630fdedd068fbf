#include "kernels/copy/dense.h"

#include <bit>

#include "kernels/copy/job.h"

namespace feedline {
namespace {

// Elements move in the largest pieces that are aligned everywhere.
CopyJob job_for(const StridedArray& array) {
  const int rank = array.shape.rank();
  uintptr_t all_bits = reinterpret_cast<uintptr_t>(array.data) |
                       reinterpret_cast<uintptr_t>(array.to) | array.element_size | 8;
  CopyJob job{.from = array.data, .to = array.to, .rank = rank + 1};
  for (int axis = 0; axis < rank; ++axis) {
    job.axes[axis] = {array.shape[axis], array.strides[axis]};
    all_bits |= array.strides[axis];
  }
  constexpr DType kPieces[] = {DType::uint8, DType::uint16, DType::uint32, DType::uint64};
  job.from_type = job.to_type = kPieces[std::countr_zero(all_bits)];
  job.axes[rank] = {array.element_size / size_of(job.to_type), size_of(job.to_type)};
  return job;
}

}  // namespace

void densify(const StridedArray& array) { run_copy(job_for(array)); }

#if FEEDLINE_WITH_CUDA
void densify(std::span<const StridedArray> arrays, GpuQueue& queue) {
  std::vector<CopyJob> jobs(arrays.size());
  std::ranges::transform(arrays, jobs.begin(), job_for);
  launch_copies(jobs, queue);
}
#endif

}  // namespace feedline
