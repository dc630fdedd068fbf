#include "ops/shared/random_crop_arguments.h"

#include <cmath>

#include "core/fail.h"
#include "ops/shared/shares.h"

namespace feedline {
namespace {

// One number stands for both ends.
void check_range(const Arg<std::vector<double>>& range) {
  if (range->empty() || range->size() > 2 || !(range->front() > 0) ||
      !(range->front() <= range->back()) || !std::isfinite(range->back())) {
    fail_argument("expected `{}` to be [low, high] with 0 < low <= high, got {}", range.name(),
                  to_string(Value(*range)));
  }
}

}  // namespace

RandomCropArguments::RandomCropArguments(Operator* owner)
    : area_(owner, "random_area", {0.08, 1.0},
            "The range of the crop's area, as a share of the image's; drawn uniformly."),
      aspect_ratio_(owner, "random_aspect_ratio", {3.0 / 4, 4.0 / 3},
                    "The range of the crop's width over its height; its logarithm is drawn "
                    "uniformly."),
      attempts_(owner, "num_attempts", 10,
                "How many draws may fail to fit before the largest central crop with an allowed "
                "aspect ratio is taken.") {}

void RandomCropArguments::check() const {
  check_range(area_);
  check_range(aspect_ratio_);
  if (*attempts_ < 0 || *attempts_ > kMostCropAttempts) {
    fail_argument("expected `num_attempts` from 0 to {}, got {}", kMostCropAttempts, *attempts_);
  }
}

Window RandomCropArguments::draw(const SampleContext& sample, int width, int height) const {
  if (width == 0 || height == 0) return {0, 0, width, height};
  RandomStream random = sample.random();
  const double narrowest = aspect_ratio_->front(), widest = aspect_ratio_->back();
  for (int attempt = 0; attempt < *attempts_; ++attempt) {
    const double area = draw_between(area_->front(), area_->back(), random) * width * height;
    const double ratio = std::exp(draw_between(std::log(narrowest), std::log(widest), random));
    const double w = std::nearbyint(std::sqrt(area * ratio));
    const double h = std::nearbyint(std::sqrt(area / ratio));
    if (!(w >= 1 && w <= width && h >= 1 && h <= height)) continue;
    Window window{0, 0, static_cast<int>(w), static_cast<int>(h)};
    window.y = static_cast<int>(random.next_below(height - window.height + 1));
    window.x = static_cast<int>(random.next_below(width - window.width + 1));
    return window;
  }

  int w = width, h = height;
  const double ratio = static_cast<double>(width) / height;
  if (ratio < narrowest) h = std::max(1, static_cast<int>(std::nearbyint(width / narrowest)));
  if (ratio > widest) w = std::max(1, static_cast<int>(std::nearbyint(height * widest)));
  return {(width - w) / 2, (height - h) / 2, w, h};
}

}  // namespace feedline
