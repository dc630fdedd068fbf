#include "kernels/reduce/gpu_plan.h"

#include "core/fail.h"
#include "kernels/reduce/finish.h"

namespace feedline::reduce {
namespace {

constexpr int64_t kSmallestWarpSlab = 256;
constexpr int64_t kWarpBandBytes = 16 << 10;
constexpr int64_t kThreadBandRows = 128;
// One warp merges an output's bands, so a huge sample gets longer ones.
constexpr int64_t kMostBands = 8192;
constexpr int64_t kMostUnits = (int64_t{1} << 31) - (1 << 16);

void plan_job(const Reduction& reduction, const Job& job, GpuPlan& plan) {
  const Slabs slabs(*job.shape, job.axes);
  if (slabs.output_count() == 0) return;
  const bool is_empty = slabs.reduced_count() == 0;
  const bool by_warps =
      !is_empty && slabs.columns <= kWarpThreads && slabs.rows * slabs.columns >= kSmallestWarpSlab;
  const int64_t usual =
      by_warps ? kWarpBandBytes / (slabs.columns * size_of(reduction.from_type)) : kThreadBandRows;
  const int64_t band_rows = std::clamp<int64_t>(slabs.rows / kMostBands, usual, kMostAdditions);
  const int64_t in_slab = is_empty ? 1 : (slabs.rows + band_rows - 1) / band_rows;
  const int64_t in_group = is_empty ? 1 : in_slab * slabs.members.volume;
  const int64_t totals = in_group * slabs.output_count();
  if (totals > kMostUnits) {
    fail_argument("expected a reduction of fewer than 2^31 parts on the GPU, got {} for shape {}",
                  totals, to_string(*job.shape));
  }
  const GpuJob planned{job,
                       slabs,
                       is_empty ? 0 : static_cast<int>(std::min(band_rows, slabs.rows)),
                       Divisor(slabs.columns),
                       Divisor(in_slab),
                       Divisor(in_group),
                       static_cast<uint32_t>(by_warps ? totals / slabs.columns : totals),
                       slabs.reduced_count(),
                       reciprocal_of_divisor(reduction, slabs.reduced_count()),
                       plan.total_count};
  (by_warps ? plan.by_warps : plan.by_threads).push_back(planned);
  if (in_group == 1) return;
  plan.to_merge.push_back(planned);
  plan.total_count += totals;
}

}  // namespace

void launch(const Reduction& reduction, std::span<const Job> jobs, GpuQueue& queue) {
  GpuPlan plan;
  for (const Job& job : jobs) plan_job(reduction, job, plan);
  launch_plan(reduction, plan, queue);
}

}  // namespace feedline::reduce
