// Reduces any axes of an array. Integers are summed exactly, and everything else in doubles.
#pragma once

#include <span>

#include "feedline/gpu_queue.h"
#include "feedline/shape.h"
#include "feedline/types.h"

namespace feedline::reduce {

enum class Statistic : int8_t {
  sum,
  min,
  max,
  mean,
  mean_square,
  rms,
  variance,
  std_dev,
  moments,  ///< A `Moments` for each output, whose type is then of no account.
};

struct Moments {
  double mean;
  double squared_deviations;  ///< Their sum.
};

/// What all jobs of a batch have in common.
struct Reduction {
  Statistic statistic = Statistic::sum;
  DType from_type = DType::uint8;
  DType to_type = DType::float32;
  DType centre_type = DType::float32;
  int ddof = 0;
};

struct Job {
  const std::byte* from = nullptr;
  std::byte* to = nullptr;
  const Shape* shape = nullptr;
  uint32_t axes = 0;  ///< Bit i tells whether axis i is reduced.
  /// What variances are taken about: one for each output, or with a step of 0, one for all.
  const std::byte* centres = nullptr;
  int centre_step = 1;
};

/// Runs on the calling thread.
void run(const Reduction& reduction, const Job& job);

/// At most three launches. The jobs may be dropped at once.
void launch(const Reduction& reduction, std::span<const Job> jobs, GpuQueue& queue);

}  // namespace feedline::reduce
