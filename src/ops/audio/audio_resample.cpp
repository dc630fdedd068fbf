#include "core/fail.h"
#include "ops/audio/resampler.h"
#include "ops/audio/signal_operator.h"

namespace feedline {
namespace {

class AudioResample final : public SignalOperator<dsp::ResampleJob> {
 public:
  void configure(const NodeSetup&) override {
    resampler_.check();
    if (in_rate_.given() != out_rate_.given()) {
      fail_argument("expected `in_rate` and `out_rate` together, got one of them");
    }
    if (const int ways = in_rate_.given() + scale_.given() + length_.given(); ways != 1) {
      fail_argument("expected one of `scale`, `out_length` and a pair of rates, got {}", ways);
    }
  }

  void plan(const SampleContext& sample) const override {
    TensorDesc output = sample.input().desc();
    if (output.shape.rank() != 1 && output.shape.rank() != 2) {
      fail_argument("expected axes of time, or of time and channels, got shape {}",
                    to_string(output.shape));
    }
    const int64_t length = output.shape[0];
    double from = 1, to = 1;
    if (length_.given()) {
      if (length_(sample) < 0) {
        fail_argument("expected an `out_length` of 0 or more, got {}", length_(sample));
      }
      from = static_cast<double>(length);
      to = static_cast<double>(length_(sample));
      output.shape[0] = Resampler::output_length(1, 1, to);
    } else {
      from = scale_.given() ? 1 : in_rate_(sample);
      to = scale_.given() ? scale_(sample) : out_rate_(sample);
      output.shape[0] = Resampler::output_length(length, from, to);
    }
    Change& change = sample.state<Change>();
    change.step = to == 0 ? 1 : from / to;
    change.filter = resampler_.filter(change.step);
    output.dtype = dtype_.value_or(output.dtype);
    sample.plan_output(output);
  }

 private:
  struct Change {
    double step = 1;
    Resampler::Filter filter;
  };

  void add_jobs(const SampleContext& sample, std::vector<dsp::ResampleJob>& jobs) const override {
    const Change& change = sample.state<Change>();
    jobs.push_back(Resampler::job(sample.input(), sample.output(), change.step, *change.filter));
  }

  SampleArg<float> in_rate_{this, "in_rate", "The input's rate, in the unit of `out_rate`."};
  SampleArg<float> out_rate_{this, "out_rate", "The output's rate."};
  SampleArg<float> scale_{this, "scale", "The output's rate over the input's."};
  SampleArg<int64_t> length_{this, "out_length", "The output's length, in samples."};
  Arg<DType> dtype_{this, "dtype",
                    "The output's type; by default, the input's. An integer type's whole range "
                    "stands for -1 to 1."};
  Resampler resampler_{this};
};

FEEDLINE_OPERATOR(AudioResample,
                  Schema("audio_resample",
                         "Changes a sound's rate, with a sinc filter under a Hann window.\n\n"
                         "Time is the first axis, and channels may be a second.")
                      .cpu()
                      .gpu());

}  // namespace
}  // namespace feedline
