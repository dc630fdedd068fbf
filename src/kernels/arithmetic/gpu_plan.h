// A batch of jobs in the form that the GPU reads.
#pragma once

#include <vector>

#include "device/runtime.h"
#include "kernels/arithmetic/job.h"
#include "kernels/copy/chunk_plan.h"

namespace feedline::arithmetic {

/// Element `i` of the output reads the input at `i * stride` plus, for each term, `i / divisor *
/// factor`. The sum wraps around, and comes right.
struct IndexTerm {
  copy::Divisor divisor;
  uint32_t factor;
};

struct GpuOperand {
  const std::byte* data;
  uint32_t first_term;
  uint16_t term_count;
  uint16_t stride;
};

struct GpuJob {
  std::byte* to;
  int count;
  int lead;  ///< How many elements before the first the output's aligned groups begin.
  GpuOperand inputs[kMaxInputs];
};

FEEDLINE_CUDA_FUNCTION(void launch_formula(const Formula& formula, std::span<const GpuJob> jobs,
                                           const IndexTerm* terms, GpuQueue& queue));

}  // namespace feedline::arithmetic
