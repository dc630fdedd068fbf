// The Reduce family: operators that combine the elements along some axes into one statistic.
#pragma once

#include "kernels/reduce/job.h"
#include "ops/reductions/reduced_axes.h"

namespace feedline {

class ReduceOperator : public Operator {
 public:
  void configure(const NodeSetup&) final { axes_.check(); }
  void plan(const SampleContext& sample) const final;
  void run(const SampleContext& sample) const final;
  void launch(const BatchContext& batch) const final;

 protected:
  explicit ReduceOperator(reduce::Statistic statistic);

  virtual DType output_type(DType input) const = 0;
  virtual int ddof() const { return 0; }

 private:
  reduce::Reduction reduction(const SampleContext& sample) const;
  static reduce::Job job(const SampleContext& sample);

  reduce::Statistic statistic_;
  ReducedAxes axes_{this};
  Arg<bool> keep_dims_;
};

}  // namespace feedline
