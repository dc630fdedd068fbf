#include "ops/math/formula_operator.h"

#include <bit>

namespace feedline {

const arithmetic::Formula& FormulaOperator::formula(const SampleContext& sample) const {
  std::array<DType, arithmetic::kMaxInputs> types{};
  const size_t count = sample.input_count() - first_operand_;
  for (size_t i = 0; i < count; ++i) types[i] = sample.input(first_operand_ + i).dtype;
  return formulas_.get(std::bit_cast<uint64_t>(types),
                       [&] { return arithmetic::compile(expression, {types.data(), count}); });
}

arithmetic::Job FormulaOperator::job(const SampleContext& sample) const {
  const Tensor& output = sample.output();
  arithmetic::Job job{output.data, &output.shape};
  for (int i = first_operand_, end = sample.input_count(); i < end; ++i) {
    const Tensor& input = sample.input(i);
    job.inputs[i - first_operand_] = {input.data, &input.shape};
  }
  return job;
}

void FormulaOperator::run(const SampleContext& sample) const {
  arithmetic::evaluate(formula(sample), job(sample));
}

void FormulaOperator::launch(const BatchContext& batch) const {
  std::vector<arithmetic::Job> jobs;
  jobs.reserve(batch.size());
  for (const SampleContext& sample : batch.samples()) jobs.push_back(job(sample));
  if (!jobs.empty()) arithmetic::evaluate(formula(batch.samples()[0]), jobs, batch.gpu());
}

}  // namespace feedline
