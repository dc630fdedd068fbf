// Multiplies one axis of an array by a matrix whose rows are each a band of weights.
#pragma once

#include <span>
#include <vector>

#include "device/runtime.h"
#include "feedline/gpu_queue.h"
#include "feedline/host_device.h"

namespace feedline::dsp {

struct Band {
  int first;  ///< The column of its first weight.
  int count;
  int start;  ///< Where among all weights its own are.
};

struct BandMatrix {
  std::vector<Band> bands;
  std::vector<float> weights;

  void add_row(int first) { bands.push_back({first, 0, static_cast<int>(weights.size())}); }
  void add_weight(double weight) {
    weights.push_back(static_cast<float>(weight));
    ++bands.back().count;
  }
};

/// From (outer, columns, inner) to (outer, rows, inner).
struct ProjectionJob {
  const float* from;
  float* to;
  int64_t count;  ///< Of the output's elements.
  int64_t columns, inner;
  std::span<const Band> bands;
  std::span<const float> weights;

  FEEDLINE_HD void compute(int64_t i) const {
    const int64_t line = i / inner, outer = line / static_cast<int64_t>(bands.size());
    const Band band = bands.data()[line - outer * bands.size()];
    const float* in = from + (outer * columns + band.first) * inner + (i - line * inner);
    float sum = 0;
    for (int k = 0; k < band.count; ++k) sum += weights.data()[band.start + k] * in[k * inner];
    to[i] = sum;
  }
};

void run_job(const ProjectionJob& job);
FEEDLINE_CUDA_FUNCTION(void launch_jobs(std::span<ProjectionJob> jobs, GpuQueue& queue));

}  // namespace feedline::dsp
