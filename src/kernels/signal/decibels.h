#pragma once

#include <limits>
#include <span>

#include "device/runtime.h"
#include "feedline/gpu_queue.h"
#include "kernels/generate/portable_math.h"

namespace feedline::dsp {

struct DecibelScale {
  float factor;       ///< For the natural logarithm.
  float least_ratio;  ///< Positive. Smaller ratios and NaN are raised to it.

  FEEDLINE_HD float operator()(float value, float reference) const {
    const float quotient = value / reference;
    const float ratio = quotient > least_ratio ? quotient : least_ratio;
    const bool is_subnormal = ratio < std::numeric_limits<float>::min();
    const float logarithm =
        portable_log(ratio * (is_subnormal ? 0x1p24F : 1)) - (is_subnormal ? 16.635532F : 0);
    return factor * (ratio > std::numeric_limits<float>::max() ? ratio : logarithm);
  }
};

/// Orders positive numbers as an integer does; all else, with NaN, is at most 0.
FEEDLINE_HD int peak_rank(float value) { return value > 0 ? copy::same_bits<int>(value) : 0; }
FEEDLINE_HD float reference_of_peak(int rank) {
  return rank > 0 ? copy::same_bits<float>(rank) : 1;
}

struct DecibelJob {
  const float* from;
  float* to;
  int64_t count;
  DecibelScale scale;
  float reference;      ///< Zero for the largest value.
  int* peak = nullptr;  ///< Where the GPU gathers that value's rank.

  FEEDLINE_HD void compute(int64_t i) const {
    to[i] = scale(from[i], reference != 0 ? reference : reference_of_peak(*peak));
  }
};

void run_job(const DecibelJob& job);
FEEDLINE_CUDA_FUNCTION(void launch_jobs(std::span<DecibelJob> jobs, GpuQueue& queue));

}  // namespace feedline::dsp
