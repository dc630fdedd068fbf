#include "ops/reductions/reduce_operator.h"

#include "core/fail.h"

namespace feedline {

ReduceOperator::ReduceOperator(reduce::Statistic statistic)
    : statistic_(statistic),
      keep_dims_(this, "keep_dims", false, "Whether reduced axes stay, with an extent of 1.") {}

void ReduceOperator::plan(const SampleContext& sample) const {
  const Tensor& input = sample.input();
  const uint32_t axes = sample.state<uint32_t>() = axes_.of(input);
  TensorDesc output{output_type(input.dtype)};
  std::string letters;
  for (int axis = 0; axis < input.shape.rank(); ++axis) {
    const bool is_reduced = (axes >> axis & 1) != 0;
    if (is_reduced && !*keep_dims_) continue;
    output.shape.push_back(is_reduced ? 1 : input.shape[axis]);
    if (!input.layout.empty()) letters += input.layout[axis];
  }
  output.layout = letters;
  if (sample.input_count() > 1) {
    const Shape& means = sample.input(1).shape;
    if (means.volume() != 1 && means.volume() != output.shape.volume()) {
      fail_argument("expected one mean, or one for each element of the output {}, got shape {}",
                    to_string(output.shape), to_string(means));
    }
  }
  sample.plan_output(output);
}

reduce::Reduction ReduceOperator::reduction(const SampleContext& sample) const {
  return {statistic_, sample.input().dtype, sample.output().dtype,
          sample.input(sample.input_count() - 1).dtype, ddof()};
}

reduce::Job ReduceOperator::job(const SampleContext& sample) {
  const Tensor& input = sample.input();
  reduce::Job job{input.data, sample.output().data, &input.shape, sample.state<uint32_t>()};
  if (sample.input_count() > 1) {
    job.centres = sample.input(1).data;
    job.centre_step = sample.input(1).shape.volume() == 1 ? 0 : 1;
  }
  return job;
}

void ReduceOperator::run(const SampleContext& sample) const {
  reduce::run(reduction(sample), job(sample));
}

void ReduceOperator::launch(const BatchContext& batch) const {
  std::vector<reduce::Job> jobs;
  jobs.reserve(batch.size());
  for (const SampleContext& sample : batch.samples()) jobs.push_back(job(sample));
  if (!jobs.empty()) reduce::launch(reduction(batch.samples()[0]), jobs, batch.gpu());
}

}  // namespace feedline
