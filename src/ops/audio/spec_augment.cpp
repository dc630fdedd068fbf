#include <algorithm>
#include <utility>

#include "core/fail.h"
#include "kernels/signal/masking.h"
#include "ops/audio/signal_operator.h"

namespace feedline {
namespace {

// Each width is uniform from 0 to `widest`, and each place uniform among those where it fits.
dsp::Masks draw_masks(int count, int widest, int extent, RandomStream& random) {
  dsp::Masks masks{count};
  for (int i = 0; i < count; ++i) {
    const auto width = static_cast<int>(random.next_below(std::min(widest, extent) + 1ULL));
    const auto begin = static_cast<int>(random.next_below(extent - width + 1ULL));
    masks.ranges[i] = {begin, begin + width};
  }
  return masks;
}

class SpecAugment final : public SignalOperator<dsp::MaskingJob> {
 public:
  void configure(const NodeSetup&) override {
    if (layout_.given() && *layout_ != "ft" && *layout_ != "tf") {
      fail_argument(R"(expected a `layout` of "ft" or "tf", got "{}")", layout_->view());
    }
    if (!(*time_share_ >= 0 && *time_share_ <= 1)) {
      fail_argument("expected a `time_ratio` from 0 to 1, got {}", *time_share_);
    }
  }

  void plan(const SampleContext& sample) const override {
    const Tensor& input = sample.input();
    require_float32(input);
    const int rank = input.shape.rank();
    if (rank < 2 || !std::in_range<int>(std::max(input.shape[rank - 2], input.shape[rank - 1]))) {
      fail_argument("expected axes of frequency and time, got shape {}", to_string(input.shape));
    }
    const auto within = [&](const SampleArg<int>& argument, int most = INT32_MAX) {
      const int value = argument(sample);
      if (value < 0 || value > most) {
        fail_argument("expected `{}` from 0 to {}, got {}", argument.name(), most, value);
      }
      return value;
    };
    dsp::MaskingJob& job = sample.state<dsp::MaskingJob>();
    job.count = input.shape.volume();
    job.is_time_major = is_time_major(input.layout);
    job.bins = static_cast<int>(input.shape[rank - (job.is_time_major ? 1 : 2)]);
    job.frames = static_cast<int>(input.shape[rank - (job.is_time_major ? 2 : 1)]);
    job.length = length_.given() ? within(length_, job.frames) : job.frames;
    job.fill = fill_(sample);

    RandomStream random = sample.random();
    job.warp_from = job.warp_to = 0;
    if (const int64_t warp = within(warp_); warp > 0 && job.length > 2 * warp + 2) {
      job.warp_from = static_cast<int>(warp + 1 + random.next_below(job.length - 2 * warp - 2));
      job.warp_to = static_cast<int>(job.warp_from - warp + random.next_below(2 * warp + 1));
    }
    job.bin_masks =
        draw_masks(within(freq_masks_, dsp::Masks::kMost), within(freq_width_), job.bins, random);
    const int widest = std::min(within(time_width_), static_cast<int>(*time_share_ * job.length));
    job.frame_masks =
        draw_masks(within(time_masks_, dsp::Masks::kMost), widest, job.length, random);
    sample.plan_output(input.desc());
  }

 private:
  bool is_time_major(const Layout& own) const {
    const std::string_view axes = layout_.given() ? layout_->view() : own.view();
    if (!axes.empty() && !axes.ends_with("ft") && !axes.ends_with("tf")) {
      fail_argument(R"(expected a layout that ends with "ft" or "tf", got "{}")", axes);
    }
    return axes.ends_with("tf");
  }

  void add_jobs(const SampleContext& sample, std::vector<dsp::MaskingJob>& jobs) const override {
    dsp::MaskingJob& job = jobs.emplace_back(sample.state<dsp::MaskingJob>());
    job.from = sample.input().as<float>();
    job.to = sample.output().as<float>();
  }

  SampleArg<int> freq_masks_{this, "freq_masks", 2, "The number of bands of frequency to fill."};
  SampleArg<int> freq_width_{this, "freq_width", 27, "The most bins in one of them."};
  SampleArg<int> time_masks_{this, "time_masks", 2, "The number of spans of time to fill."};
  SampleArg<int> time_width_{this, "time_width", 100, "The most frames in one of them."};
  Arg<double> time_share_{this, "time_ratio", 1, "The same limit, as a share of the length."};
  SampleArg<int> warp_{this, "time_warp", 0,
                       "The most that one random frame moves, stretching the rest with it. Clips "
                       "of up to `2 * time_warp + 2` frames are not warped."};
  SampleArg<float> fill_{this, "fill_value", 0, "What masks are filled with.", Nan::allowed};
  SampleArg<int> length_{this, "length",
                         "The frames before the padding, which is left alone; by default, all."};
  Arg<Layout> layout_{this, "layout",
                      R"(The last two axes, "ft" or "tf"; by default the input's, or "ft".)"};
};

FEEDLINE_OPERATOR(SpecAugment,
                  Schema("spec_augment",
                         "Warps a spectrogram in time and fills random bands of it, as SpecAugment "
                         "(Park et al., 2019) does.\n\nAny outer axes share the draws.")
                      .cpu()
                      .gpu()
                      .random());

}  // namespace
}  // namespace feedline
