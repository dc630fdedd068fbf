#include "kernels/generate/distributions.h"
#include "ops/random/generate_operator.h"

namespace feedline {
namespace {

class CoinFlip : public GenerateOperator<Bernoulli> {
 public:
  CoinFlip() : GenerateOperator(DType::int32) {}

 private:
  Bernoulli describe(const SampleContext& sample, Draw&) const override {
    return {probability_(sample)};
  }

  SampleArg<double> probability_{this, "probability", 0.5,
                                 "The chance of a 1: never at 0 or less, always at 1 or more."};
};

FEEDLINE_OPERATOR(CoinFlip, generate_schema("random.coin_flip", "Draws ones and zeros."));

}  // namespace
}  // namespace feedline
