#include "ops/random/generate_operator.h"
#include "ops/random/noise_operator.h"

namespace feedline {
namespace {

struct NormalArguments {
  explicit NormalArguments(Operator* owner)
      : mean(owner, "mean", 0.0, "The distribution's mean."),
        stddev(owner, "stddev", 1.0, "Its standard deviation.") {}

  GaussianNoise operator()(const SampleContext& sample) const {
    return {finite_argument(mean, sample), finite_argument(stddev, sample)};
  }

  SampleArg<double> mean, stddev;
};

class RandomNormal final : public NoiseOperator<GaussianNoise, GeneratedShape> {
 public:
  RandomNormal() : NoiseOperator(DType::float32) {}

 private:
  void describe(const SampleContext& sample, Job& job) const override {
    job.count = plan_shape(sample);
    job.noise = distribution_(sample);
  }

  NormalArguments distribution_{this};
};

class AddGaussianNoise final : public NoiseOperator<GaussianNoise> {
  void describe(const SampleContext& sample, Job& job) const override {
    job.count = plan_like_input(sample);
    job.noise = distribution_(sample);
  }

  NormalArguments distribution_{this};
};

FEEDLINE_OPERATOR(RandomNormal,
                  generate_schema("random.normal", "Draws numbers from a normal distribution."));
FEEDLINE_OPERATOR(AddGaussianNoise,
                  Schema("noise.gaussian",
                         "Adds a draw from a normal distribution to each element. Integers are "
                         "rounded, and stay within their type.")
                      .random()
                      .cpu()
                      .gpu());

}  // namespace
}  // namespace feedline
