// Operators that put noise on each element. One chooses a sample's parameters in `describe`.
#pragma once

#include "feedline/operator.h"
#include "kernels/generate/noise.h"

namespace feedline {

template <class Noise, class Base = Operator>
class NoiseOperator : public Base {
 public:
  void plan(const SampleContext& sample) const final {
    Job& job = sample.state<Job>();
    job = {.key = sample.random().bits_at(0)};
    describe(sample, job);
  }

  void run(const SampleContext& sample) const final { run_noise(job_of(sample)); }

  void launch(const BatchContext& batch) const final {
    std::vector<Job> jobs;
    jobs.reserve(batch.size());
    for (const SampleContext& sample : batch.samples()) jobs.push_back(job_of(sample));
    launch_noise<Noise>(jobs, batch.gpu());
  }

 protected:
  using Base::Base;
  using Job = NoiseJob<Noise>;

  /// Plans the output, and sets the job's `count` and `noise`.
  virtual void describe(const SampleContext& sample, Job& job) const = 0;

  /// Plans an output like the input, and returns its number of elements.
  static int64_t plan_like_input(const SampleContext& sample) {
    sample.plan_output(sample.input());
    return sample.input().shape.volume();
  }

 private:
  static Job job_of(const SampleContext& sample) {
    Job job = sample.state<Job>();
    // A generator's input only lends its shape.
    if constexpr (std::is_same_v<Base, Operator>) job.from = sample.input().data;
    job.to = sample.output().data;
    job.type = sample.output().dtype;
    return job;
  }
};

/// Throws for NaN and infinity.
double finite_argument(const SampleArg<double>& argument, const SampleContext& sample);

}  // namespace feedline
