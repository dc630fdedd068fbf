#include "kernels/filter/debayer.h"
#include "kernels/filter/elements.cuh"
#include "kernels/filter/sharpen.h"

namespace feedline::filter {

void launch_sharpens(std::span<const SharpenJob> jobs, GpuQueue& queue) {
  launch_elements(jobs, queue, "sharpen");
}

void launch_debayers(std::span<const DebayerJob> jobs, GpuQueue& queue) {
  launch_elements<64>(jobs, queue, "debayer");
}

}  // namespace feedline::filter
