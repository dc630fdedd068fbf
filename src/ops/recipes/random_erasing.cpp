#include <cmath>

#include "core/fail.h"
#include "ops/recipes/mix_operator.h"
#include "ops/shared/shares.h"
#include "ops/warp/planes.h"

namespace feedline {
namespace {

class RandomErasing final : public MixOperator {
 public:
  void configure(const NodeSetup&) override {
    check_bounds(scale_, 0, 1);
    check_bounds(ratio_, 1e-6, 1e6);
    if (*noise_ && fill_.given()) fail_argument("expected `fill_value` or `noise`, got both");
  }

  void plan(const SampleContext& sample) const override {
    const Planes planes(sample.input());
    planes.require_images();
    check_mixed_type(sample.input());
    check_colour(fill_, sample.input());
    sample.state<Window>() = draw(sample, planes.size().width, planes.size().height);
    sample.plan_output(sample.input().desc());
  }

 private:
  Window draw(const SampleContext& sample, int width, int height) const {
    constexpr int kAttempts = 10;
    const double probability = probability_(sample);
    checked_share(probability, probability_.name());
    RandomStream random = sample.random();
    if (random.next_unit() >= probability) return {};
    for (int attempt = 0; attempt < kAttempts; ++attempt) {
      const double area = draw_between(scale_->front(), scale_->back(), random) * width * height;
      const double ratio =
          std::exp(draw_between(std::log(ratio_->front()), std::log(ratio_->back()), random));
      const double h = std::nearbyint(std::sqrt(area * ratio));
      const double w = std::nearbyint(std::sqrt(area / ratio));
      if (h >= height || w >= width) continue;
      Window window{0, 0, static_cast<int>(w), static_cast<int>(h)};
      window.y = static_cast<int>(random.next_below(height - window.height + 1));
      window.x = static_cast<int>(random.next_below(width - window.width + 1));
      return window;
    }
    return {};
  }

  void add_work(const SampleContext& sample, mix::Work& work) const override {
    const Tensor& output = sample.output();
    work.copies.push_back({output.data, sample.input().data, output.bytes()});
    if (*noise_) {
      add_noise(output, sample.state<Window>(), sample.random(), work.patches);
    } else {
      add_coloured(output, sample.state<Window>(), *fill_, work.patches);
    }
  }

  SampleArg<double> probability_{this, "probability", 0.5, "That a sample has a part erased."};
  Arg<std::vector<double>> scale_{
      this, "scale", {0.02, 0.33}, "The range of the part's area, as a share of the image's."};
  Arg<std::vector<double>> ratio_{
      this,
      "ratio",
      {0.3, 3.3},
      "The range of its height over its width; the logarithm is drawn uniformly."};
  Arg<std::vector<float>> fill_{
      this, "fill_value", {0.F}, "One value, or one for each channel.", Nan::allowed};
  Arg<bool> noise_{
      this, "noise", false,
      "Whether to fill with random values: standard normal for floats, and uniform for uint8."};
};

FEEDLINE_OPERATOR(RandomErasing,
                  Schema("random_erasing", R"(Erases a random rectangle of each image.

The rectangle is drawn as torchvision's RandomErasing draws it. All frames of a sequence share it.)")
                      .cpu()
                      .gpu()
                      .random()
                      .gpu_within(1e-6));

}  // namespace
}  // namespace feedline
