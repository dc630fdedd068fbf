#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/fail.h"
#include "kernels/signal/decibels.h"
#include "ops/audio/signal_operator.h"

namespace feedline {
namespace {

class ToDecibels final : public SignalOperator<dsp::DecibelJob> {
 public:
  void configure(const NodeSetup&) override {
    if (reference_.given() && *reference_ <= 0) {
      fail_argument("expected a positive `reference`, got {}; leave it out for the largest value",
                    *reference_);
    }
    const double least = std::pow(10.0, static_cast<double>(*cutoff_) / *multiplier_);
    if (*multiplier_ == 0 || std::isnan(least)) {
      fail_argument(
          "expected a finite `cutoff_db`, and a `multiplier` that is not 0, got {} and {}",
          *cutoff_, *multiplier_);
    }
    using Limits = std::numeric_limits<float>;
    scale_ = {static_cast<float>(*multiplier_ / std::numbers::ln10),
              static_cast<float>(std::clamp<double>(least, Limits::denorm_min(), Limits::max()))};
  }

  void plan(const SampleContext& sample) const override {
    require_float32(sample.input());
    sample.plan_output({DType::float32, sample.input().shape});
  }

 private:
  void add_jobs(const SampleContext& sample, std::vector<dsp::DecibelJob>& jobs) const override {
    jobs.push_back({sample.input().as<float>(), sample.output().as<float>(),
                    sample.input().shape.volume(), scale_, *reference_});
  }

  Arg<float> multiplier_{this, "multiplier", 10, "10 for powers, or 20 for amplitudes."};
  Arg<float> reference_{this, "reference", 0,
                        "The value that becomes 0 dB; by default, each sample's largest."};
  Arg<float> cutoff_{this, "cutoff_db", -200, "The least result."};
  dsp::DecibelScale scale_{};
};

FEEDLINE_OPERATOR(ToDecibels,
                  Schema("to_decibels",
                         "Gives `multiplier * log10(x / reference)`, but at least `cutoff_db`.")
                      .cpu()
                      .gpu());

}  // namespace
}  // namespace feedline
