#include "kernels/filter/elements.cuh"
#include "kernels/filter/sharpen.h"

namespace feedline::filter {

void launch_sharpens(std::span<const SharpenJob> jobs, GpuQueue& queue) {
  launch_elements(jobs, queue, "sharpen");
}

}  // namespace feedline::filter
