#include <cmath>

#include "core/fail.h"
#include "ops/filters/convolution.h"

namespace feedline {
namespace {

constexpr const char* kBlurDoc = R"(Blurs with a Gaussian window along each axis but F and C.

Give `sigma`, `window_size` or both, as one value or as one for each such axis, outermost first.
The input is reflected at its edges, without repeating them.)";

constexpr int kMaxBlurRadius = 1 << 14;

filter::HalfWindow gaussian_window(float sigma, int size) {
  if (!(sigma >= 0)) fail_argument("expected `sigma` to be 0 or more, got {}", sigma);
  if (size < 0 || (size > 0 && size % 2 == 0)) {
    fail_argument("expected `window_size` to be odd and positive, or 0, got {}", size);
  }
  if (sigma == 0 && size == 0) fail_argument("expected `sigma` or `window_size`, got 0 for both");
  const int half = size / 2;
  const float radius = size == 0 ? std::ceil(3 * sigma) : static_cast<float>(half);
  if (radius > kMaxBlurRadius) {
    fail_argument("expected a window's radius to be at most {}, got {}", kMaxBlurRadius, radius);
  }
  const double spread = sigma > 0 ? sigma : 0.3 * (radius - 1) + 0.8;
  filter::HalfWindow window(static_cast<size_t>(radius) + 1);
  double sum = -1;
  for (int k = 0; k < std::ssize(window); ++k) {
    window[k] = static_cast<float>(std::exp(-0.5 * k * k / (spread * spread)));
    sum += 2.0 * window[k];
  }
  for (float& weight : window) weight = static_cast<float>(weight / sum);
  return window;
}

class GaussianBlur : public SeparableOperator {
  SeparableTerms settings_for(const SampleFrame& frame) const override {
    const auto sigmas = on_each_axis(frame, sigma_, 0.0F);
    const auto sizes = on_each_axis(frame, size_, 1);
    SeparableTerms terms(1);
    for (int axis = 0; axis < 3; ++axis)
      terms[0][axis] = gaussian_window(sigmas[axis], sizes[axis]);
    return terms;
  }

  SampleArg<std::vector<float>> sigma_{
      this, "sigma", std::vector<float>{0},
      "The standard deviation. For 0, it is `0.3 * (radius - 1) + 0.8`."};
  SampleArg<std::vector<int>> size_{
      this, "window_size", std::vector<int>{0},
      "The window's odd length. For 0, its radius is `ceil(3 * sigma)`."};
};

FEEDLINE_OPERATOR(GaussianBlur, Schema("gaussian_blur", kBlurDoc).cpu().gpu());

}  // namespace
}  // namespace feedline
