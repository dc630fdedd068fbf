#include "kernels/arithmetic/gpu_thread.cuh"
#include "kernels/copy/tiles.cuh"

namespace feedline::arithmetic {
namespace {

constexpr int kTileElements = 8192;
constexpr int kCacheLine = 128;

// Steps load one after another, so the inputs are asked for all at once beforehand.
__device__ void prefetch_inputs(const Formula& formula, const GpuJob& job, int begin, int end) {
#pragma unroll 1
  for (int s = 0; s < formula.step_count; ++s) {
    const Step& step = formula.steps[s];
    if (step.op != Op::input) continue;
    const GpuOperand operand = job.inputs[step.input];
    if (operand.term_count != 0 || operand.stride == 0) continue;
    const int size = size_of(step.type), offset = threadIdx.x * kCacheLine;
    if (offset >= (end - begin) * size) continue;
    asm volatile("prefetch.global.L2 [%0];" ::"l"(operand.data + int64_t{begin} * size + offset));
  }
}

template <class Word, int kGroups>
__global__ void __launch_bounds__(kTileThreads, 4)
    formula_kernel(const __grid_constant__ Formula formula, TiledJobs<GpuJob> jobs,
                   const IndexTerm* terms) {
  using Evaluator = ThreadEvaluator<Word, kGroups, kTileThreads>;
  __shared__ GpuJob job;
  const auto tile = jobs.find();
  if (threadIdx.x < sizeof job / sizeof(uint32_t)) {
    reinterpret_cast<uint32_t*>(&job)[threadIdx.x] =
        reinterpret_cast<const uint32_t*>(&tile.job)[threadIdx.x];
  }
  __syncthreads();
  const int begin = static_cast<int>(tile.index) * kTileElements - job.lead;
  const int end = min(begin + kTileElements, job.count);
  prefetch_inputs(formula, job, max(begin, 0), end);
#pragma unroll 1
  for (int first = begin + threadIdx.x * kGroupLength; first < end;
       first += Evaluator::kBlockElements) {
    const bool is_whole = first >= 0 && first + Evaluator::distance(Evaluator::kLength - 1) < end;
    Evaluator{job, terms, first, is_whole}.run(formula);
  }
}

}  // namespace

void launch_formula(const Formula& formula, std::span<const GpuJob> jobs, const IndexTerm* terms,
                    GpuQueue& queue) {
  const auto tiled = upload_tiled(jobs, queue, [](const GpuJob& job) {
    return (job.lead + job.count + kTileElements - 1) / kTileElements;
  });
  if (tiled.tile_count == 0) return;
  const auto kernel = formula.is_wide ? formula_kernel<uint64_t, 1> : formula_kernel<uint32_t, 4>;
  kernel<<<tiled.tile_count, kTileThreads, 0, static_cast<cudaStream_t>(queue.stream())>>>(
      formula, tiled, terms);
  cuda::check_launch("arithmetic");
}

}  // namespace feedline::arithmetic
