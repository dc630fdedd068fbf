#include "ops/random/beta.h"

#include "core/fail.h"
#include "kernels/generate/portable_math.h"
#include "ops/random/generate_operator.h"

namespace feedline {
namespace {

// The logarithm of a draw from a gamma distribution (Marsaglia and Tsang, 2000). For a small shape
// the draw itself would underflow.
double draw_log_gamma(double shape, RandomStream& random) {
  const auto log_unit = [&] { return std::log(1 - random.next_unit()); };
  const double boost = shape < 1 ? log_unit() / shape : 0;
  const double d = (shape < 1 ? shape + 1 : shape) - 1.0 / 3, c = 1 / std::sqrt(9 * d);
  for (;;) {
    const uint64_t bits = random.next_bits();
    const double x = normal_pair(bits >> 32, static_cast<uint32_t>(bits)).first;
    if (c * x <= -1) continue;
    const double log_cube = 3 * std::log1p(c * x);
    if (log_unit() <= x * x / 2 + d * (log_cube - std::expm1(log_cube))) {
      return std::log(d) + log_cube + boost;
    }
  }
}

class RandomBeta final : public GeneratedShape {
 public:
  RandomBeta() : GeneratedShape(DType::float32) {}

  void configure(const NodeSetup& setup) override {
    GeneratedShape::configure(setup);
    if (!is_floating(dtype())) {
      fail_argument("expected a floating `dtype`, got {}", to_string(dtype()));
    }
  }

  void plan(const SampleContext& sample) const override {
    for (const SampleArg<float>* argument : {&alpha_, &beta_}) {
      const float value = (*argument)(sample);
      if (value > 0 && std::isfinite(value)) continue;
      fail_argument("expected `{}` to be positive and finite, got {}", argument->name(), value);
    }
    plan_shape(sample);
  }

  void run(const SampleContext& sample) const override {
    const double alpha = alpha_(sample), beta = beta_(sample);
    const Tensor& output = sample.output();
    RandomStream random = sample.random();
    for (int64_t i = 0, count = output.shape.volume(); i < count; ++i) {
      const double value = draw_beta(alpha, beta, random);
      dispatch(output.dtype,
               [&]<class T>(std::type_identity<T>) { output.as<T>()[i] = convert<T>(value); });
    }
  }

 private:
  SampleArg<float> alpha_{this, "alpha", 1, "Positive; a larger one moves the draws toward 1."};
  SampleArg<float> beta_{this, "beta", 1, "Positive; a larger one moves them toward 0."};
};

Schema beta_schema() {
  Schema schema = generate_schema("random.beta", "Draws numbers from a beta distribution.");
  schema.on_gpu = false;
  return schema;
}

FEEDLINE_OPERATOR(RandomBeta, beta_schema());

}  // namespace

double draw_beta(double alpha, double beta, RandomStream& random) {
  const double first = draw_log_gamma(alpha, random);
  return 1 / (1 + std::exp(draw_log_gamma(beta, random) - first));
}

}  // namespace feedline
