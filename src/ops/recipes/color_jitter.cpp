#include "kernels/mix/color_jitter.h"

#include <cmath>

#include "core/fail.h"
#include "ops/color/frame_operator.h"
#include "ops/recipes/mix_operator.h"
#include "ops/shared/shares.h"

namespace feedline {
namespace {

using mix::ColorSteps;

class ColorJitter final : public FrameOperator<ColorSteps, mix::ColorJob, mix::jitter_colors,
                                               mix::launch_color_jitter> {
  struct Range {
    ColorSteps::Kind kind;
    double low, high;
  };

  void configure(const NodeSetup&) override {
    constexpr double kMost = std::numeric_limits<float>::max();
    ranges_.clear();
    add_range(ColorSteps::brightness, brightness_, 1, 0, kMost);
    add_range(ColorSteps::contrast, contrast_, 1, 0, kMost);
    add_range(ColorSteps::saturation, saturation_, 1, 0, kMost);
    add_range(ColorSteps::hue, hue_, 0, -0.5, 0.5);
  }

  void add_range(ColorSteps::Kind kind, const Arg<std::vector<double>>& given, double neutral,
                 double least, double most) {
    Range range{kind};
    if (given->size() == 1) {
      const double reach = given->front();
      if (!(reach >= 0 && neutral + reach <= most)) {
        fail_argument("expected `{}` from 0 to {:g}, got {}", given.name(), most, reach);
      }
      range = {kind, std::max(neutral - reach, least), neutral + reach};
    } else {
      check_bounds(given, least, most);
      range = {kind, given->front(), given->back()};
    }
    if (range.low != neutral || range.high != neutral) ranges_.push_back(range);
  }

  TensorDesc output_for(const SampleContext& sample, const FrameShape& shape) const override {
    check_mixed_type(sample.input());
    if (shape.channels != 1) require_channels(sample.input(), shape, 3);
    checked_share(probability_(sample), probability_.name());
    return sample.input();
  }

  ColorSteps settings_for(const SampleFrame& frame) const override {
    RandomStream random = frame.sample.random();
    ColorSteps drawn{};
    if (random.next_unit() >= probability_(frame.sample)) return drawn;
    for (const auto& [kind, low, high] : ranges_) {
      const bool needs_colour = kind == ColorSteps::saturation || kind == ColorSteps::hue;
      if (needs_colour && frame.shape.channels == 1) continue;
      double factor = draw_between(low, high, random);
      if (kind == ColorSteps::hue && frame.sample.input().dtype == DType::uint8) {
        factor = std::trunc(factor * 255);
      }
      ColorSteps::Step& last = drawn.steps[drawn.count++];
      last = {kind, static_cast<float>(factor)};
      std::swap(last, drawn.steps[random.next_below(drawn.count)]);
    }
    return drawn;
  }

  void add_jobs(const SampleFrame& frame, const ColorSteps& steps,
                std::vector<mix::ColorJob>& jobs) const override {
    jobs.push_back({frame.pixels(), static_cast<int>(frame.shape.channels), steps});
  }

  std::vector<Range> ranges_;
  Arg<std::vector<double>> brightness_{
      this, "brightness", {0.}, "The factor's [low, high], or how far from 1 it may be."};
  Arg<std::vector<double>> contrast_{this, "contrast", {0.}, "Given like `brightness`."};
  Arg<std::vector<double>> saturation_{this, "saturation", {0.}, "Given like `brightness`."};
  Arg<std::vector<double>> hue_{
      this, "hue", {0.}, "The turn's [low, high] within [-0.5, 0.5], or how far from 0 it may be."};
  SampleArg<double> probability_{this, "probability", 1, "That a sample is changed at all."};
};

FEEDLINE_OPERATOR(ColorJitter, Schema("color_jitter",
                                      R"(Changes brightness, contrast, saturation and hue at random.

Amounts and their order are drawn as torchvision's ColorJitter draws them, and all frames of a
sequence share them. Images are grey or RGB. For uint8 the results are exactly torchvision's on Pillow
images; floats run from 0 to 1.)")
                                   .cpu()
                                   .gpu()
                                   .random());

}  // namespace
}  // namespace feedline
