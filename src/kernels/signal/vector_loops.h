// The CPU's inner loops, compiled for each vector target. All targets give the same bits.
#pragma once

#include "kernels/signal/decibels.h"
#include "kernels/signal/projection.h"
#include "kernels/signal/resample.h"

namespace feedline::dsp {

struct VectorLoops {
  /// From the second sample on.
  void (*emphasize)(const float* from, int64_t count, float share, float* to);
  void (*to_decibels)(const DecibelJob& job);
  void (*project)(const ProjectionJob& job);
  /// One padded channel.
  void (*resample)(const ResampleJob& job, const float* padded, float* to);
};

VectorLoops vector_loops();

}  // namespace feedline::dsp
