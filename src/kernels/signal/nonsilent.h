// Finds where the power of a signal, over a moving window, first and last reaches a threshold.
#pragma once

#include <cmath>
#include <span>

#include "core/convert.h"
#include "device/runtime.h"
#include "feedline/gpu_queue.h"
#include "kernels/signal/samples.h"

namespace feedline::dsp {

/// The first and last samples at which a loud window ends.
struct LoudRange {
  int first = std::numeric_limits<int>::max();
  int last = -1;
};

struct NonsilentJob {
  const std::byte* from;
  int32_t *begin, *length;
  DType type;
  int64_t count, window;
  int64_t run_length;  ///< The moving sum starts afresh with each run.
  double reference;    ///< A sum of squares; zero for the largest.
  double cutoff;       ///< A share of the reference.

  struct Run {
    double peak = 0;
    LoudRange loud;
  };

  FEEDLINE_HD int64_t run_count() const { return (count + run_length - 1) / run_length; }
  FEEDLINE_HD double threshold(double peak) const {
    return cutoff * (reference > 0 ? reference : peak);
  }

  FEEDLINE_HD Run scan(int64_t run, double threshold) const {
    return dispatch(type, [&]<class T>(std::type_identity<T>) {
      const auto square = [&](int64_t i) {
        const double value = i < 0 ? 0 : convert<double>(reinterpret_cast<const T*>(from)[i]);
        return std::isfinite(value) ? value * value : 0;  // Or the moving sum would stay NaN.
      };
      const int64_t start = run * run_length;
      const int64_t end = start + run_length < count ? start + run_length : count;
      double sum = 0;
      for (int64_t i = start < window ? 0 : start - window; i < start; ++i) sum += square(i);
      Run found;
      for (int64_t i = start; i < end; ++i) {
        sum += square(i) - square(i - window);
        if (sum > found.peak) found.peak = sum;
        if (sum >= threshold) {
          if (found.loud.last < 0) found.loud.first = static_cast<int>(i);
          found.loud.last = static_cast<int>(i);
        }
      }
      return found;
    });
  }

  /// The region starts where its first window does.
  FEEDLINE_HD void report(LoudRange loud) const {
    const bool is_silent = loud.last < 0;
    *begin = is_silent || loud.first < window ? 0 : static_cast<int32_t>(loud.first - window + 1);
    *length = is_silent ? 0 : loud.last + 1 - *begin;
  }
};

void run_job(const NonsilentJob& job);
FEEDLINE_CUDA_FUNCTION(void launch_jobs(std::span<NonsilentJob> jobs, GpuQueue& queue));

}  // namespace feedline::dsp
