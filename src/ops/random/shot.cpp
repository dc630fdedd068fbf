#include "ops/random/noise_operator.h"

namespace feedline {
namespace {

constexpr const char* kShotDoc = R"(Imitates a sensor that counts photons.

Each element becomes `factor` times a draw from a Poisson distribution whose mean is the element
over `factor`, or zero if that is negative.)";

class AddShotNoise final : public NoiseOperator<ShotNoise> {
  void describe(const SampleContext& sample, Job& job) const override {
    job.count = plan_like_input(sample);
    job.noise = {finite_argument(factor_, sample)};
  }

  // DALI documents a default of 20, and applies 12.
  SampleArg<double> factor_{this, "factor", 12.0,
                            "What one photon is worth. More gives more noise, and 0 gives none."};
};

FEEDLINE_OPERATOR(AddShotNoise, Schema("noise.shot", kShotDoc).random().cpu().gpu());

}  // namespace
}  // namespace feedline
