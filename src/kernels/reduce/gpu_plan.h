// How the GPU divides a reduction. A slab is cut into bands of rows, and each band gives a total
// for each column. Where an output has several bands, a second launch merges their totals.
#pragma once

#include "device/runtime.h"
#include "kernels/divisor.h"
#include "kernels/reduce/slabs.h"

namespace feedline::reduce {

inline constexpr int kWarpThreads = 32;

struct GpuJob {
  Job job;
  Slabs slabs;
  int band_rows;
  /// Units are numbered by group, slab, band and, unless a warp takes a whole band, by column.
  Divisor columns, bands_in_slab, bands_in_group;
  uint32_t unit_count;
  int64_t reduced_count;
  double reciprocal;
  int64_t first_total;  ///< In the launch's scratch memory.
};

struct GpuPlan {
  std::vector<GpuJob> by_warps;    ///< A warp for each band.
  std::vector<GpuJob> by_threads;  ///< A thread for each column of a band.
  std::vector<GpuJob> to_merge;
  int64_t total_count = 0;
};

FEEDLINE_CUDA_FUNCTION(void launch_plan(const Reduction& reduction, const GpuPlan& plan,
                                        GpuQueue& queue));

}  // namespace feedline::reduce
