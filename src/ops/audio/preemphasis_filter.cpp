#include <algorithm>

#include "core/fail.h"
#include "kernels/signal/preemphasis.h"
#include "ops/audio/signal_operator.h"

namespace feedline {
namespace {

class PreemphasisFilter final : public SignalOperator<dsp::PreemphasisJob> {
 public:
  void configure(const NodeSetup&) override {
    if (*border_ != "zero" && *border_ != "clamp" && *border_ != "reflect") {
      fail_argument(R"(expected a `border` of "zero", "clamp" or "reflect", got "{}")", *border_);
    }
    stand_in_ = *border_ == "zero" ? -1 : *border_ == "clamp" ? 0 : 1;
  }

  void plan(const SampleContext& sample) const override {
    sample.plan_output({*dtype_, sample.input().shape});
  }

 private:
  void add_jobs(const SampleContext& sample,
                std::vector<dsp::PreemphasisJob>& jobs) const override {
    const Tensor& input = sample.input();
    const int64_t count = input.shape.volume();
    jobs.push_back({input.data, sample.output().data, count, std::min(stand_in_, count - 1),
                    share_(sample), input.dtype, *dtype_});
  }

  SampleArg<float> share_{this, "preemph_coeff", 0.97F, "The share of the previous sample."};
  Arg<std::string> border_{
      this, "border", "clamp",
      R"(What comes before the first sample: "zero", itself ("clamp") or the second ("reflect").)"};
  Arg<DType> dtype_{this, "dtype", DType::float32, "The output's type. Values are not rescaled."};
  int64_t stand_in_ = 0;
};

FEEDLINE_OPERATOR(PreemphasisFilter,
                  Schema("preemphasis_filter",
                         "Boosts high frequencies: `y[t] = x[t] - preemph_coeff * x[t - 1]`.\n\n"
                         "The elements count as one signal, whatever the shape.")
                      .cpu()
                      .gpu());

}  // namespace
}  // namespace feedline
