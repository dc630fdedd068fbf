#pragma once

#include <vector>

#include "feedline/operator.h"

namespace feedline {

/// An operator whose work on a sample is some jobs of one kernel in kernels/signal.
template <class Job>
class SignalOperator : public Operator {
 public:
  void run(const SampleContext& sample) const final {
    thread_local std::vector<Job> jobs;
    jobs.clear();
    add_needed_jobs(sample, jobs);
    for (const Job& job : jobs) run_job(job);
  }

  void launch(const BatchContext& batch) const final {
    std::vector<Job> jobs;
    jobs.reserve(batch.size());
    batch.for_each([&](const SampleContext& sample) { add_needed_jobs(sample, jobs); });
    if (!jobs.empty()) launch_jobs(std::span(jobs), batch.gpu());
  }

 private:
  // An empty sample may still have a long axis, which a kernel would make room for.
  void add_needed_jobs(const SampleContext& sample, std::vector<Job>& jobs) const {
    if (sample.output().bytes() > 0) add_jobs(sample, jobs);
  }

  virtual void add_jobs(const SampleContext& sample, std::vector<Job>& jobs) const = 0;
};

/// An array as (outer, extent, inner) around one axis.
struct AxisSplit {
  /// A negative axis counts from the end. Throws if there is no such axis.
  AxisSplit(const Shape& shape, int axis);

  int axis;
  int64_t outer = 1, extent = 1, inner = 1;
};

void require_float32(const TensorDesc& input);
/// The number of samples. Throws if more than one axis is longer than 1.
int64_t mono_length(const Shape& shape);
void require_positive(const Arg<int>& argument);
/// Whether `power` is 2. Throws unless it is that or 1.
bool is_squared(const Arg<int>& power);

}  // namespace feedline
