#include "kernels/arithmetic/gpu_thread.cuh"
#include "kernels/copy/tiles.cuh"

namespace feedline::arithmetic {
namespace {

constexpr int kTileElements = 8 * kGroupDistance;
constexpr int kRoundElements = kTileThreads * kGroupLength;
static_assert(kGroupDistance % kRoundElements == 0);

// A thread's own loads of narrow elements keep too few bytes in flight.
__device__ void prefetch_inputs(const GpuFormula& formula, const GpuJob& job, int begin) {
  const int count = min(kTileElements, job.count - begin);
#pragma unroll 1
  for (int s = 0; s < formula.step_count; ++s) {
    const GpuStep& step = formula.steps[s];
    if (step.op != Op::input || step.size > 2) continue;
    const GpuOperand& operand = job.inputs[step.input];
    if (operand.term_count != 0 || operand.stride == 0) continue;
    prefetch_tile(operand.data + int64_t{begin} * step.size, count * step.size);
  }
}

template <class Word, int kGroups>
__global__ void __launch_bounds__(kTileThreads, 4)
    formula_kernel(const __grid_constant__ GpuFormula formula, TiledJobs<GpuJob> jobs,
                   const IndexTerm* terms) {
  __shared__ GpuJob job;
  const auto tile = jobs.find();
  if (threadIdx.x < sizeof job / sizeof(uint32_t)) {
    reinterpret_cast<uint32_t*>(&job)[threadIdx.x] =
        reinterpret_cast<const uint32_t*>(&tile.job)[threadIdx.x];
  }
  __syncthreads();
  const int begin = static_cast<int>(tile.index) * kTileElements - job.lead;
  prefetch_inputs(formula, job, max(begin, 0));
  constexpr int kInterleaved = kGroupDistance / kRoundElements;
  int first = begin + threadIdx.x * kGroupLength;
#pragma unroll 1
  for (int round = 1; round <= kTileElements / (kGroups * kRoundElements); ++round) {
    // Keeps the job in shared memory, since the registers are all needed.
    asm volatile("" ::: "memory");
    if (__all_sync(~0U, first >= job.count)) return;
    ThreadEvaluator<Word, kGroups>{job, terms, first}.run(formula);
    first += kRoundElements + (round % kInterleaved == 0 ? (kGroups - 1) * kGroupDistance : 0);
  }
}

}  // namespace

void launch_formula(const GpuFormula& formula, std::span<const GpuJob> jobs, const IndexTerm* terms,
                    GpuQueue& queue) {
  const auto tiled = upload_tiled(jobs, queue, [](const GpuJob& job) {
    return (job.lead + job.count + kTileElements - 1) / kTileElements;
  });
  if (tiled.tile_count == 0) return;
  const auto kernel = formula.is_wide ? formula_kernel<uint64_t, 1> : formula_kernel<uint32_t, 4>;
  launch_tiles("arithmetic", kernel, tiled.tile_count, queue, formula, tiled, terms);
}

}  // namespace feedline::arithmetic
