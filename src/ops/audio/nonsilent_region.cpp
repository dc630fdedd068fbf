#include <algorithm>
#include <cmath>
#include <utility>

#include "core/fail.h"
#include "kernels/signal/nonsilent.h"
#include "ops/audio/signal_operator.h"

namespace feedline {
namespace {

class NonsilentRegion final : public SignalOperator<dsp::NonsilentJob> {
 public:
  void configure(const NodeSetup&) override {
    require_positive(window_);
    if (*interval_ != -1) require_positive(interval_);
    if (reference_.given() && !(*reference_ > 0)) {
      fail_argument("expected a positive `reference_power`, got {}", *reference_);
    }
  }

  int output_count() const override { return 2; }

  void plan(const SampleContext& sample) const override {
    if (const int64_t length = mono_length(sample.input().shape); !std::in_range<int>(length)) {
      fail_argument("expected fewer than 2^31 samples, got {}", length);
    }
    sample.plan_output({DType::int32}, 0);
    sample.plan_output({DType::int32}, 1);
  }

 private:
  static constexpr int kUsualInterval = 8192;

  void add_jobs(const SampleContext& sample, std::vector<dsp::NonsilentJob>& jobs) const override {
    const Tensor& input = sample.input();
    const int64_t count = input.shape.volume();
    const int64_t window = std::min<int64_t>(*window_, count);
    const int64_t interval = *interval_ == -1 ? kUsualInterval : *interval_;
    jobs.push_back({input.data, sample.output(0).as<int32_t>(), sample.output(1).as<int32_t>(),
                    input.dtype, count, window, std::max(interval, window),
                    *reference_ * static_cast<double>(window), std::pow(10.0, *cutoff_ / 10.0)});
  }

  Arg<float> cutoff_{this, "cutoff_db", -60, "A window whose power is below this is silent."};
  Arg<float> reference_{this, "reference_power", 0,
                        "The power of 0 dB; by default, that of the loudest window."};
  Arg<int> window_{this, "window_length", 2048, "The samples whose squares are averaged."};
  Arg<int> interval_{this, "reset_interval", kUsualInterval,
                     "The samples after which the moving sum, a double, starts afresh to shed its "
                     "rounding errors. -1 leaves the choice open."};
};

FEEDLINE_OPERATOR(NonsilentRegion,
                  Schema("nonsilent_region",
                         "Finds a signal's start and length without the silence at its ends.\n\n"
                         "The region runs from the first window that is not silent to the last. "
                         "If there is none, its length is 0.")
                      .cpu()
                      .gpu());

}  // namespace
}  // namespace feedline
