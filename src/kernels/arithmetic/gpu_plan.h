// A formula and a batch of jobs in the form that the GPU reads.
#pragma once

#include "device/runtime.h"
#include "kernels/arithmetic/job.h"
#include "kernels/divisor.h"

namespace feedline::arithmetic {

/// How many elements apart a thread's groups lie. An operand whose period divides this, such as a
/// scalar or a number for each channel, is *short*: all the groups have the same values of it.
inline constexpr int kGroupDistance = 3072;

/// Where a binary step has a short operand, which then never goes on the stack.
enum class Side : uint8_t { none, left, right };

struct alignas(16) GpuStep {
  Op op;
  Lane lane;
  DType type;
  int8_t input;  ///< Negative for a constant.
  Side short_side;
  /// The place in memory to which a leaf moves the stack's third value, or from which a binary step
  /// brings it back; negative for none.
  int8_t slot;
  uint8_t size;     ///< Of `type`.
  bool to_float32;  ///< Whether an input, of signed words, is converted as it is loaded.
  uint64_t constant;
};

struct GpuFormula {
  int step_count;
  DType output;
  uint8_t output_size;
  Lane result;
  bool is_wide, stores_bits;
  GpuStep steps[kMaxSteps];
};

/// Element `i` of the output reads the input at `i * stride` plus, for each term, `i / divisor *
/// factor`. The sum wraps around, and comes right.
struct IndexTerm {
  Divisor divisor;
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

FEEDLINE_CUDA_FUNCTION(void launch_formula(const GpuFormula& formula, std::span<const GpuJob> jobs,
                                           const IndexTerm* terms, GpuQueue& queue));

}  // namespace feedline::arithmetic
