// An affine map of each point of an array, computed in float. Both devices give the same bits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "device/runtime.h"
#include "feedline/gpu_queue.h"
#include "feedline/types.h"

namespace feedline {

/// The most coordinates that a point may have.
inline constexpr int kMaxCoordinates = 64;

struct PointMapJob {
  const std::byte* from;
  std::byte* to;
  const float* matrix;  ///< On the host: `outputs` rows of `inputs` factors and a shift.
  int64_t count;        ///< Of points.
  int inputs, outputs;  ///< Coordinates of a point.
  DType from_type, to_type;
};

/// A factor of 0 ignores its coordinate, so that an unknown (NaN) one spoils no other.
FEEDLINE_HD float add_term(float sum, float factor, float coordinate) {
  return factor != 0 ? sum + factor * coordinate : sum;
}

/// Runs on the calling thread.
void map_points(const PointMapJob& job);

/// One launch. The jobs and their matrices may be dropped at once.
FEEDLINE_CUDA_FUNCTION(void map_points(std::span<const PointMapJob> jobs, GpuQueue& queue));

}  // namespace feedline
