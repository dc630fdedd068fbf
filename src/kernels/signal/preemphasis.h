// Takes a share of the previous sample off each sample.
#pragma once

#include <span>

#include "device/runtime.h"
#include "feedline/gpu_queue.h"
#include "kernels/element.h"
#include "kernels/signal/samples.h"

namespace feedline::dsp {

struct PreemphasisJob {
  const std::byte* from;
  std::byte* to;
  int64_t count;
  int64_t border;  ///< The sample that stands in before the first; -1 for zero.
  float share;
  DType from_type, to_type;

  FEEDLINE_HD bool is_float() const {
    return from_type == DType::float32 && to_type == DType::float32;
  }

  FEEDLINE_HD void compute(int64_t i) const {
    const int64_t before = i > 0 ? i - 1 : border;
    if (is_float()) {
      const auto* in = reinterpret_cast<const float*>(from);
      reinterpret_cast<float*>(to)[i] = in[i] - share * (before < 0 ? 0 : in[before]);
    } else {
      const double previous = before < 0 ? 0 : load_as<double>(from, from_type, before);
      store_as(to, to_type, i, load_as<double>(from, from_type, i) - share * previous);
    }
  }
};

void run_job(const PreemphasisJob& job);
FEEDLINE_CUDA_FUNCTION(void launch_jobs(std::span<PreemphasisJob> jobs, GpuQueue& queue));

}  // namespace feedline::dsp
