#include "kernels/arithmetic/gpu_plan.h"

#include <algorithm>
#include <vector>

#include "core/fail.h"
#include "kernels/arithmetic/broadcast.h"
#include "kernels/group.h"

namespace feedline::arithmetic {
namespace {

// Leaves room for the last block's indices in 31 bits.
constexpr int64_t kMostGpuElements = (int64_t{1} << 31) - (1 << 16);

// A run adds `(i / inner - i / (inner * extent) * extent) * stride`, and shares a divisor with the
// next.
GpuOperand plan_operand(const Operand& operand, const Shape& output, std::vector<IndexTerm>& terms,
                        bool& is_short) {
  GpuOperand planned{operand.data, static_cast<uint32_t>(terms.size())};
  if (operand.shape == nullptr) return planned;
  if (operand.shape->volume() == 1) return planned;
  const Broadcast broadcast(*operand.shape, output);
  planned.stride = static_cast<uint16_t>(broadcast.runs[0].stride);
  planned.term_count = static_cast<uint16_t>(broadcast.count - 1);
  // The outermost run has no end, so only one that repeats is safe to follow past the sample.
  is_short &=
      broadcast.runs[broadcast.count - 1].stride == 0 && kGroupDistance % broadcast.period() == 0;
  int64_t inner = 1;
  for (int i = 1; i < broadcast.count; ++i) {
    const Broadcast::Run& below = broadcast.runs[i - 1];
    inner *= below.extent;
    terms.push_back({Divisor(inner), static_cast<uint32_t>(broadcast.runs[i].stride -
                                                           below.extent * below.stride)});
  }
  return planned;
}

bool is_commutative(Op op) {
  return op == Op::add || op == Op::multiply || (op >= Op::bit_and && op <= Op::not_equal);
}

// Folds short operands into the steps that take them, and conversions into loads.
std::vector<GpuStep> folded_steps(const Formula& formula, std::span<const bool> is_short) {
  std::vector<GpuStep> steps;
  std::vector<size_t> starts;  // Of the values on the stack.
  const auto is_short_leaf = [&](size_t begin, size_t end) {
    const GpuStep& leaf = steps[begin];
    const bool is_word = leaf.type == DType::float32 || leaf.size == (formula.is_wide ? 8 : 4);
    return end == begin + 1 &&
           (leaf.op == Op::constant || (is_short[leaf.input] && is_word && !leaf.to_float32));
  };
  for (const Step& step : std::span(formula.steps, formula.step_count)) {
    if (step.op == Op::to_float32 && step.lane == Lane::signed_integer &&
        steps.back().op == Op::input) {
      steps.back().to_float32 = true;
      continue;
    }
    GpuStep next{.op = step.op,
                 .lane = step.lane,
                 .type = step.type,
                 .input = static_cast<int8_t>(step.op == Op::constant ? -1 : step.input),
                 .size = static_cast<uint8_t>(size_of(step.type)),
                 .constant = step.constant};
    if (is_leaf(step.op)) starts.push_back(steps.size());
    if (is_binary(step.op)) {
      const size_t right = starts.back();
      starts.pop_back();
      const auto fold = [&](size_t leaf, Side side) {
        next.short_side = side;
        next.input = steps[leaf].input;
        next.size = steps[leaf].size;
        next.constant = steps[leaf].constant;
        steps.erase(steps.begin() + static_cast<ptrdiff_t>(leaf));
      };
      if (!is_costly(step.op) && is_short_leaf(right, steps.size())) {
        fold(right, Side::right);
      } else if (step.op <= Op::not_equal && is_short_leaf(starts.back(), right)) {
        fold(starts.back(), is_commutative(step.op) ? Side::right : Side::left);
      }
    }
    steps.push_back(next);
  }
  return steps;
}

GpuFormula plan_formula(const Formula& formula, std::span<const bool> is_short) {
  GpuFormula planned{0,
                     formula.output,
                     static_cast<uint8_t>(size_of(formula.output)),
                     formula.result,
                     formula.is_wide,
                     formula.stores_bits()};
  int depth = 0;
  for (GpuStep step : folded_steps(formula, is_short)) {
    const bool pops = is_binary(step.op) && step.short_side == Side::none;
    step.slot = static_cast<int8_t>(is_leaf(step.op) ? depth++ - 2 : pops ? --depth - 2 : -1);
    planned.steps[planned.step_count++] = step;
  }
  return planned;
}

}  // namespace

void evaluate(const Formula& formula, std::span<const Job> jobs, GpuQueue& queue) {
  std::vector<GpuJob> planned;
  planned.reserve(jobs.size());
  std::vector<IndexTerm> terms;
  bool is_short[kMaxInputs];
  std::ranges::fill(is_short, true);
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
      planned.back().inputs[i] = plan_operand(job.inputs[i], *job.shape, terms, is_short[i]);
    }
  }
  launch_formula(plan_formula(formula, is_short), planned, queue.upload<IndexTerm>(terms), queue);
}

}  // namespace feedline::arithmetic
