// Changes a signal's rate with a sinc filter under a Hann window.
#pragma once

#include <span>
#include <vector>

#include "device/runtime.h"
#include "feedline/gpu_queue.h"
#include "kernels/signal/samples.h"

namespace feedline::dsp {

/// Both devices add a filter's products in this many interleaved sums.
inline constexpr int kSincSums = 8;

FEEDLINE_HD float total_of(const float* sums) {
  return ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}

/// The filter at evenly spaced offsets between two samples.
struct SincTable {
  /// `cutoff` is a share of the input's Nyquist frequency.
  SincTable(int lobes, double cutoff);

  int lead;  ///< The taps before the sample at or left of the position.
  int taps;
  int phases;
  std::vector<float> rows;  ///< For each phase its weights, and then their steps to the next.
};

struct ResampleJob {
  const std::byte* from;
  std::byte* to;
  DType from_type, to_type;
  int64_t from_length, to_length, channels;
  double step;  ///< Input samples for each output sample.
  SampleRange from_range, to_range;
  int lead, taps, phases;
  std::span<const float> rows;
  float* padded = nullptr;  ///< Each channel by itself, centred, with silence around it.

  struct Taps {
    int64_t first;  ///< In a padded channel.
    const float* weights;
    float blend;  ///< Of the steps to the next phase.
  };

  FEEDLINE_HD int64_t padded_length() const { return from_length + taps; }
  FEEDLINE_HD double gain() const { return to_range.swing / from_range.swing; }

  FEEDLINE_HD Taps taps_at(int64_t time) const {
    const double position = static_cast<double>(time) * step;
    const auto whole = static_cast<int64_t>(position);
    const double phase = (position - static_cast<double>(whole)) * phases;
    const int row = static_cast<int>(phase) < phases ? static_cast<int>(phase) : phases - 1;
    return {whole < from_length ? whole : from_length, rows.data() + 2 * row * taps,
            static_cast<float>(phase - row)};
  }
};

void run_job(const ResampleJob& job);
FEEDLINE_CUDA_FUNCTION(void launch_jobs(std::span<ResampleJob> jobs, GpuQueue& queue));

}  // namespace feedline::dsp
