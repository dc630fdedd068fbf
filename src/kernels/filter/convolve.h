// Convolutions of planes with up to three axes and packed channels, from any type to any type.
// Sums are made in float, in one order and without fused multiply-adds, so the devices agree.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "device/runtime.h"
#include "feedline/gpu_queue.h"
#include "feedline/types.h"
#include "kernels/filter/border.h"

namespace feedline::filter {

struct Extents {
  int depth = 1, height = 1, width = 1;

  FEEDLINE_HD int64_t volume() const { return int64_t{depth} * height * width; }
};

/// An input that is not empty, and where its result goes.
struct Planes {
  const std::byte* from;
  std::byte* to;
  DType from_type, to_type;
  Extents extents;
  int channels;
};

/// A symmetric window's weights, from its centre outwards.
using HalfWindow = std::vector<float>;
/// The product of windows for the depth, the height and the width.
using SeparableTerm = std::array<HalfWindow, 3>;

/// A sum of separable convolutions, with the border `reflect_101`.
struct SeparableJob {
  Planes planes;
  std::span<const SeparableTerm> terms;
};

void run_separable(const SeparableJob& job);
FEEDLINE_CUDA_FUNCTION(void launch_separable(std::span<const SeparableJob> jobs, GpuQueue& queue));

/// A correlation with any kernel. Taps that weigh zero are left out.
struct DenseJob {
  Planes planes;
  Extents output, kernel;
  Extents anchor;  ///< The tap that lies over the output's position.
  Border border;
  const float* weights;   ///< On the job's device.
  const std::byte* fill;  ///< One element of the input's type, on the job's device; null for zero.
};

void run_dense(const DenseJob& job);
FEEDLINE_CUDA_FUNCTION(void launch_dense(std::span<const DenseJob> jobs, GpuQueue& queue));

}  // namespace feedline::filter
