// The Generate family: operators that fill an array from a distribution. One chooses a sample's
// parameters in `describe`; shapes, types and both devices are handled here.
#pragma once

#include "feedline/operator.h"
#include "kernels/generate/generate.h"

namespace feedline {

/// For both devices, with a seed and an optional input that lends its shape.
Schema generate_schema(std::string_view name, std::string doc);

/// The part of `GenerateOperator` that is compiled once.
class GeneratedShape : public Operator {
 protected:
  explicit GeneratedShape(DType default_type);

  void configure(const NodeSetup& setup) override;
  /// Plans the output, and returns its number of elements.
  int64_t plan_shape(const SampleContext& sample) const;
  DType dtype() const { return *dtype_; }

 private:
  SampleArg<std::vector<int64_t>> shape_;
  Arg<DType> dtype_;
};

template <class Distribution>
class GenerateOperator : public GeneratedShape {
 public:
  void plan(const SampleContext& sample) const final {
    Draw& draw = sample.state<Draw>();
    draw.job = {.type = dtype(), .count = plan_shape(sample), .random = sample.random()};
    draw.job.distribution = describe(sample, draw);
  }

  void run(const SampleContext& sample) const final { run_generate(job_of(sample)); }

  void launch(const BatchContext& batch) const final {
    std::vector<Job> jobs;
    jobs.reserve(batch.samples().size());
    for (const SampleContext& sample : batch.samples()) jobs.push_back(job_of(sample));
    launch_generate<Distribution>(jobs, batch.gpu());
  }

 protected:
  using GeneratedShape::GeneratedShape;
  using Job = GenerateJob<Distribution>;

  struct Draw {
    /// Makes an argument's values the distribution's table, and returns them.
    std::span<const double> use_table(const SampleContext& sample,
                                      const SampleArg<std::vector<double>>& argument) {
      if (argument.varies()) own_table = argument(sample);
      const std::vector<double>& table = argument.varies() ? own_table : argument.constant();
      job.table = table.data();
      job.table_size = table.size();
      return table;
    }

    Job job;
    std::vector<double> own_table;
  };

  /// Checks one sample's arguments, and returns its distribution.
  virtual Distribution describe(const SampleContext& sample, Draw& draw) const = 0;

 private:
  static Job job_of(const SampleContext& sample) {
    Job job = sample.state<Draw>().job;
    job.to = sample.output().data;
    return job;
  }
};

}  // namespace feedline
