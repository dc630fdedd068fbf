// From moments to what `normalize` subtracts and multiplies by.
#pragma once

#include "device/runtime.h"
#include "kernels/reduce/finish.h"

namespace feedline::reduce {

/// The moments of one sample, for each of its outputs.
struct MomentsPart {
  const Moments* moments;
  int64_t count;  ///< Of the elements behind each.
};

struct ScalingRule {
  DType type = DType::float32;  ///< Of means and factors.
  bool finds_means = true;      ///< Or else they are given.
  bool finds_factors = true;
  int ddof = 0;
  double epsilon = 0;
  double scale = 1;

  /// Zero where nothing varies.
  FEEDLINE_HD double factor(double variance) const {
    return variance + epsilon == 0 ? 0 : scale / std::sqrt(variance + epsilon);
  }
};

struct ScalingJob {
  std::byte* means;
  std::byte* factors;
  int64_t count;
  int first_part, part_count;  ///< The samples that are pooled.
};

FEEDLINE_HD void find_scaling(const ScalingRule& rule, const ScalingJob& job,
                              const MomentsPart* all_parts, int64_t index) {
  const MomentsPart* parts = all_parts + job.first_part;
  double count = 0, mean = 0, squares = 0;
  if (rule.finds_means) {
    // About the first mean, so that equal ones give exactly that.
    const double pivot = parts[0].moments[index].mean;
    for (int i = 0; i < job.part_count; ++i) {
      count += parts[i].count;
      mean += (parts[i].moments[index].mean - pivot) * parts[i].count;
    }
    mean = count > 0 && job.part_count > 1 ? pivot + mean / count : pivot;
    store_as<double>(job.means, rule.type, index, mean);
  } else {
    mean = load_as<double>(job.means, rule.type, index);
  }
  if (!rule.finds_factors) return;
  count = -rule.ddof;
  for (int i = 0; i < job.part_count; ++i) {
    const Moments own = parts[i].moments[index];
    count += parts[i].count;
    squares += own.squared_deviations + (own.mean - mean) * (own.mean - mean) * parts[i].count;
  }
  store_as<double>(job.factors, rule.type, index, rule.factor(count > 0 ? squares / count : 0));
}

/// One launch. The parts are in GPU memory.
FEEDLINE_CUDA_FUNCTION(void launch_scaling(const ScalingRule& rule,
                                           std::span<const ScalingJob> jobs,
                                           const MomentsPart* parts, GpuQueue& queue));

}  // namespace feedline::reduce
