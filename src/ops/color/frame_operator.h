#pragma once

#include <span>
#include <vector>

#include "ops/color/frame_shape.h"

namespace feedline {

/// An operator that has `Settings` for each frame, and turns each sample into jobs for one kernel.
template <class Settings, class Job, void (*kRun)(const Job&),
          void (*kLaunch)(std::span<const Job>, GpuQueue&)>
class FrameOperator : public Operator {
 public:
  void plan(const SampleContext& sample) const final {
    auto& [shape, frames] = sample.state<Plan>();
    shape = shape_of(sample.input());
    sample.plan_output(output_for(sample, shape));
    frames.clear();
    for (int64_t frame = 0; frame < shape.frames && !shape.is_empty(); ++frame) {
      frames.push_back(settings_for({sample, shape, frame}));
    }
  }

  void run(const SampleContext& sample) const final {
    std::vector<Job> jobs;
    collect(sample, jobs);
    for (const Job& job : jobs) kRun(job);
  }

  void launch(const BatchContext& batch) const final {
    std::vector<Job> jobs;
    jobs.reserve(batch.samples().size());
    for (const SampleContext& sample : batch.samples()) collect(sample, jobs);
    kLaunch(jobs, batch.gpu());
  }

 protected:
  virtual FrameShape shape_of(const TensorDesc& input) const {
    return FrameShape::of_images(input);
  }
  /// Also checks the inputs.
  virtual TensorDesc output_for(const SampleContext& sample, const FrameShape& shape) const = 0;
  virtual Settings settings_for(const SampleFrame& frame) const = 0;
  /// Not called for an empty sample. The jobs may refer to `settings`.
  virtual void add_jobs(const SampleFrame& frame, const Settings& settings,
                        std::vector<Job>& jobs) const = 0;

 private:
  struct Plan {
    FrameShape shape;
    std::vector<Settings> frames;
  };

  void collect(const SampleContext& sample, std::vector<Job>& jobs) const {
    const auto& [shape, frames] = sample.state<Plan>();
    for (int64_t frame = 0; frame < std::ssize(frames); ++frame) {
      add_jobs({sample, shape, frame}, frames[frame], jobs);
    }
  }
};

}  // namespace feedline
