#pragma once

#include "core/fail.h"
#include "kernels/signal/projection.h"
#include "kernels/signal/table_cache.h"
#include "ops/audio/signal_operator.h"

namespace feedline {

/// Multiplies one axis by a matrix that depends only on that axis's extent.
class ProjectionOperator : public SignalOperator<dsp::ProjectionJob> {
 public:
  void plan(const SampleContext& sample) const final {
    const Tensor& input = sample.input();
    require_float32(input);
    const AxisSplit split(input.shape, axis_of(input));
    if (split.extent > kMostWeights) {
      fail_argument("expected at most {} values along axis {}, got {}", kMostWeights, split.axis,
                    split.extent);
    }
    const auto columns = static_cast<int>(split.extent);
    sample.state<Matrix>() = matrices_.get(columns, [&] { return make_matrix(columns); });
    Shape shape = input.shape;
    shape[split.axis] = std::ssize(sample.state<Matrix>()->bands);
    sample.plan_output({DType::float32, shape});
  }

 protected:
  static constexpr int kMostWeights = 1 << 26;

 private:
  using Matrix = std::shared_ptr<const dsp::BandMatrix>;

  virtual int axis_of(const TensorDesc& input) const = 0;
  virtual dsp::BandMatrix make_matrix(int columns) const = 0;

  void add_jobs(const SampleContext& sample, std::vector<dsp::ProjectionJob>& jobs) const final {
    const dsp::BandMatrix& matrix = *sample.state<Matrix>();
    const AxisSplit split(sample.input().shape, axis_of(sample.input()));
    jobs.push_back({sample.input().as<float>(), sample.output().as<float>(),
                    sample.output().shape.volume(), split.extent, split.inner, matrix.bands,
                    matrix.weights});
  }

  dsp::TableCache<int, dsp::BandMatrix> matrices_;
};

}  // namespace feedline
