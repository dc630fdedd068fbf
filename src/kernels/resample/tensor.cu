#include <algorithm>

#include "kernels/resample/tensor.h"
#include "kernels/resample/tensor_passes.h"

namespace feedline {
namespace resample {
namespace {

constexpr int kWeightThreads = 256;
constexpr int kThreadsAlongRow = 32;
constexpr int kRowsPerBlock = 8;
constexpr int64_t kMostBlocksPerPass = 2048;

__global__ void resample_weights(const TensorPass* __restrict__ passes) {
  const TensorPass& pass = passes[blockIdx.x];
  for (int i = threadIdx.x; i < pass.axis.count; i += kWeightThreads) fill_weights(pass, i);
}

__global__ void resample_pass(const TensorPass* __restrict__ passes) {
  const TensorPass& pass = passes[blockIdx.x];
  for (int64_t row = blockIdx.y * kRowsPerBlock + threadIdx.y; row < pass.row_count();
       row += gridDim.y * kRowsPerBlock) {
    const RowSource source = locate_row(pass, row);
    for (int64_t i = threadIdx.x; i < pass.row_length(); i += kThreadsAlongRow) {
      resample_element(pass, row, source, i);
    }
  }
}

void launch(std::span<const TensorPass> passes, GpuQueue& queue) {
  const auto stream = static_cast<cudaStream_t>(queue.stream());
  const TensorPass* on_gpu = queue.upload(passes);
  resample_weights<<<passes.size(), kWeightThreads, 0, stream>>>(on_gpu);
  cuda::check_launch("resample_weights");

  int64_t rows = 0;
  for (const TensorPass& pass : passes) rows = std::max(rows, pass.row_count());
  const int64_t blocks = (rows + kRowsPerBlock - 1) / kRowsPerBlock;
  const dim3 grid(passes.size(), std::min(blocks, kMostBlocksPerPass));
  resample_pass<<<grid, dim3(kThreadsAlongRow, kRowsPerBlock), 0, stream>>>(on_gpu);
  cuda::check_launch("resample_pass");
}

}  // namespace
}  // namespace resample

void resample_tensors(std::span<const TensorResampleJob> jobs, GpuQueue& queue) {
  using resample::TensorPass;
  const auto temporary = [&](size_t bytes) { return queue.scratch<std::byte>(bytes); };
  std::array<std::vector<TensorPass>, kMaxResampledAxes> rounds;
  for (const TensorResampleJob& job : jobs) {
    const std::vector<TensorPass> passes = resample::plan_passes(job, temporary);
    for (size_t i = 0; i < passes.size(); ++i) rounds[i].push_back(passes[i]);
  }
  for (const std::vector<TensorPass>& round : rounds) {
    if (!round.empty()) resample::launch(round, queue);
  }
}

}  // namespace feedline
