#include "kernels/signal/spectrum.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "core/fail.h"
#include "kernels/signal/table_cache.h"
#include "ops/audio/signal_operator.h"

namespace feedline {
namespace {

constexpr const char* kPowerDoc = "1 for magnitudes, or 2 for their squares.";
// The devices use different transforms, each good to a few parts in ten million.
constexpr double kSpectrumBound = 5e-6;

int checked_points(int64_t points) {
  if (points < 1 || points > dsp::FftPlan::kMostPoints) {
    fail_argument("expected a transform of 1 to {} points (`nfft`), got {}",
                  dsp::FftPlan::kMostPoints, points);
  }
  return static_cast<int>(points);
}

class Spectrogram final : public SignalOperator<dsp::SpectrumJob> {
 public:
  void configure(const NodeSetup& setup) override {
    device_ = setup.device;
    is_squared_ = is_squared(power_);
    require_positive(length_);
    require_positive(step_);
    if (checked_points(points()) < *length_) {
      fail_argument("expected a `window_length` of at most `nfft` ({}), got {}", *nfft_, *length_);
    }
    if (!given_window_->empty() && std::ssize(*given_window_) != *length_) {
      fail_argument("expected a `window_fn` of `window_length` ({}) values, got {}", *length_,
                    given_window_->size());
    }
    if (*layout_ != "ft" && *layout_ != "tf") {
      fail_argument(R"(expected a `layout` of "ft" or "tf", got "{}")", layout_->view());
    }
  }

  void open(const PipelineSetup&) override {
    plan_.emplace(points(), device_);
    window_ = *given_window_;
    for (auto i = static_cast<int>(window_.size()); i < *length_; ++i) {
      const double angle = 2 * std::numbers::pi * (i + 0.5) / *length_;
      window_.push_back(static_cast<float>(0.5 - 0.5 * std::cos(angle)));
    }
  }

  void plan(const SampleContext& sample) const override {
    require_float32(sample.input());
    const int64_t length = mono_length(sample.input().shape);
    if (const int least = *is_centred_ ? 1 : *length_; length < least) {
      fail_argument("expected a signal of length {} or more, got {}", least, length);
    }
    const int64_t frames = (length - (*is_centred_ ? 0 : *length_)) / *step_ + 1;
    const int64_t bins = points() / 2 + 1;
    const Shape shape = is_time_major() ? Shape{frames, bins} : Shape{bins, frames};
    sample.plan_output({DType::float32, shape, *layout_});
  }

 private:
  int points() const { return nfft_.value_or(*length_); }
  bool is_time_major() const { return (*layout_)[0] == 't'; }

  void add_jobs(const SampleContext& sample, std::vector<dsp::SpectrumJob>& jobs) const override {
    const Shape& shape = sample.output().shape;
    jobs.push_back({.plan = &*plan_,
                    .from = sample.input().as<float>(),
                    .to = sample.output().as<float>(),
                    .length = sample.input().shape.volume(),
                    .frames = shape[is_time_major() ? 0 : 1],
                    .first = *is_centred_ ? -(*length_ / 2) : 0,
                    .step = *step_,
                    .frame_length = *length_,
                    .window = window_,
                    .reflects = *reflects_,
                    .is_squared = is_squared_,
                    .to_frame_stride = is_time_major() ? shape[1] : 1,
                    .to_bin_stride = is_time_major() ? 1 : shape[1]});
  }

  Arg<int> nfft_{this, "nfft", "The size of each transform; by default, `window_length`."};
  Arg<int> length_{this, "window_length", 512, "The samples in a frame."};
  Arg<int> step_{this, "window_step", 256, "The samples from one frame's start to the next's."};
  Arg<std::vector<float>> given_window_{
      this, "window_fn",
      "A weight for each sample of a frame. By default it is a Hann window that is taken at the "
      "middles of the samples, half a sample on from librosa's."};
  Arg<int> power_{this, "power", 2, kPowerDoc};
  Arg<bool> is_centred_{this, "center_windows", true,
                        "Whether frames have their middles at multiples of `window_step`, and so "
                        "reach past the signal's ends."};
  Arg<bool> reflects_{this, "reflect_padding", true,
                      "Whether the signal is mirrored at its ends, instead of followed by zeros."};
  Arg<Layout> layout_{this, "layout", "ft", R"("ft" for frequency first, or "tf" for time.)"};
  Device device_ = Device::cpu;
  bool is_squared_ = true;
  std::optional<dsp::FftPlan> plan_;
  std::vector<float> window_;
};

class PowerSpectrum final : public SignalOperator<dsp::SpectrumJob> {
 public:
  void configure(const NodeSetup& setup) override {
    device_ = setup.device;
    is_squared_ = is_squared(power_);
    if (nfft_.given()) checked_points(*nfft_);
  }

  void plan(const SampleContext& sample) const override {
    require_float32(sample.input());
    Shape shape = sample.input().shape;
    const AxisSplit split(shape, *axis_);
    const int points = checked_points(nfft_.given() ? *nfft_ : split.extent);
    sample.state<Plan>() = plans_.get(points, [&] { return dsp::FftPlan(points, device_); });
    shape[split.axis] = points / 2 + 1;
    sample.plan_output({DType::float32, shape});
  }

 private:
  using Plan = std::shared_ptr<const dsp::FftPlan>;

  void add_jobs(const SampleContext& sample, std::vector<dsp::SpectrumJob>& jobs) const override {
    const dsp::FftPlan& plan = *sample.state<Plan>();
    const AxisSplit split(sample.input().shape, *axis_);
    const int64_t bins = plan.points / 2 + 1;
    // Rows are the frames of one long signal. Other axes make a job for each outer index.
    const bool has_rows = split.inner == 1;
    for (int64_t outer = 0; outer < (has_rows ? 1 : split.outer); ++outer) {
      jobs.push_back(
          {.plan = &plan,
           .from = sample.input().as<float>() + outer * split.extent * split.inner,
           .to = sample.output().as<float>() + outer * bins * split.inner,
           .length = split.extent * (has_rows ? split.outer : 1),
           .frames = has_rows ? split.outer : split.inner,
           .first = 0,
           .step = has_rows ? split.extent : 0,
           .signals = split.inner,
           .frame_length = static_cast<int>(std::min<int64_t>(split.extent, plan.points)),
           .is_squared = is_squared_,
           .to_frame_stride = has_rows ? bins : 1,
           .to_bin_stride = split.inner});
    }
  }

  Arg<int> nfft_{this, "nfft",
                 "The size of the transform, to which the axis is cut or padded with zeros; by "
                 "default, its extent."};
  Arg<int> axis_{this, "axis", -1, "The axis of time."};
  Arg<int> power_{this, "power", 2, kPowerDoc};
  Device device_ = Device::cpu;
  bool is_squared_ = true;
  dsp::TableCache<int, dsp::FftPlan> plans_;
};

FEEDLINE_OPERATOR(Spectrogram,
                  Schema("spectrogram",
                         "Gives the spectrum of each frame of a signal, in `nfft // 2 + 1` bins.")
                      .cpu()
                      .gpu()
                      .gpu_within(kSpectrumBound));
FEEDLINE_OPERATOR(PowerSpectrum,
                  Schema("power_spectrum",
                         "Replaces one axis by its spectrum, in `nfft // 2 + 1` bins.")
                      .cpu()
                      .gpu()
                      .gpu_within(kSpectrumBound));

}  // namespace
}  // namespace feedline
