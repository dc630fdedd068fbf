#include "kernels/arithmetic/gpu_plan.h"

#include "core/fail.h"
#include "kernels/arithmetic/broadcast.h"
#include "kernels/arithmetic/group.h"

namespace feedline::arithmetic {
namespace {

// Leaves room for the last block's indices in 31 bits.
constexpr int64_t kMostGpuElements = (int64_t{1} << 31) - (1 << 16);

// A run adds `(i / inner - i / (inner * extent) * extent) * stride`, and shares a divisor with the
// next.
GpuOperand plan_operand(const Operand& operand, const Shape& output,
                        std::vector<IndexTerm>& terms) {
  GpuOperand planned{operand.data, static_cast<uint32_t>(terms.size())};
  if (operand.shape == nullptr) return planned;
  const Broadcast broadcast(*operand.shape, output);
  planned.stride = static_cast<uint16_t>(broadcast.runs[0].stride);
  planned.term_count = static_cast<uint16_t>(broadcast.count - 1);
  int64_t inner = 1;
  for (int i = 1; i < broadcast.count; ++i) {
    const Broadcast::Run& below = broadcast.runs[i - 1];
    inner *= below.extent;
    terms.push_back({copy::Divisor(inner), static_cast<uint32_t>(broadcast.runs[i].stride -
                                                                 below.extent * below.stride)});
  }
  return planned;
}

}  // namespace

void evaluate(const Formula& formula, std::span<const Job> jobs, GpuQueue& queue) {
  std::vector<GpuJob> planned;
  planned.reserve(jobs.size());
  std::vector<IndexTerm> terms;
  for (const Job& job : jobs) {
    const int64_t count = job.shape->volume();
    if (count == 0) continue;
    if (count > kMostGpuElements) {
      fail_argument("expected at most {} elements in a sample on the GPU, got {}", kMostGpuElements,
                    count);
    }
    planned.push_back(
        {job.to, static_cast<int>(count), group_lead(job.to, size_of(formula.output))});
    for (int i = 0; i < formula.input_count; ++i) {
      planned.back().inputs[i] = plan_operand(job.inputs[i], *job.shape, terms);
    }
  }
  launch_formula(formula, planned, queue.upload<IndexTerm>(terms), queue);
}

}  // namespace feedline::arithmetic
