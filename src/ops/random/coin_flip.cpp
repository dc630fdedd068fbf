#include "core/fail.h"
#include "kernels/generate/distributions.h"
#include "ops/random/generate_operator.h"

namespace feedline {
namespace {

class CoinFlip : public GenerateOperator<Bernoulli> {
 public:
  CoinFlip() : GenerateOperator(DType::int32) {}

 private:
  Bernoulli describe(const SampleContext& sample, Draw&) const override {
    const double probability = probability_(sample);
    if (std::isnan(probability)) fail_argument("expected `probability` to be a number, got nan");
    return {probability};
  }

  SampleArg<double> probability_{this, "probability", 0.5,
                                 "The chance of a 1: never at 0 or less, always at 1 or more."};
};

FEEDLINE_OPERATOR(CoinFlip, generate_schema("random.coin_flip", "Draws ones and zeros."));

}  // namespace
}  // namespace feedline
