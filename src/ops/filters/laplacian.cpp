#include <cmath>

#include "core/fail.h"
#include "ops/filters/convolution.h"

namespace feedline {
namespace {

constexpr const char* kLaplacianDoc = R"(Sums the second derivatives along each axis but F and C.

Each derivative is a Sobel filter: a difference along its own axis, and binomial smoothing along the
others. Arguments have one value, or one for each axis, outermost first. The input is reflected at
its edges, without repeating them. An unsigned output loses the negative sums; see `dtype`.)";

constexpr int kMaxSobelSize = 23;

// [1, 2, 1] or [1, -2, 1], smoothed with [1, 2, 1] until it has that size.
filter::HalfWindow sobel_window(int size, bool is_derivative, std::string_view name) {
  const int least = is_derivative ? 3 : 1;
  if (size < least || size > kMaxSobelSize || size % 2 == 0) {
    fail_argument("expected `{}` to be odd, from {} to {}, got {}", name, least, kMaxSobelSize,
                  size);
  }
  filter::HalfWindow window(size / 2 + 1);
  window[0] = 1;
  for (int round = 0; round < size / 2; ++round) {
    const float centre = is_derivative && round == 0 ? -2 : 2;
    float inner = window[1];
    for (size_t k = 0; k < window.size(); ++k) {
      const float outer = k + 1 < window.size() ? window[k + 1] : 0;
      inner = std::exchange(window[k], inner + centre * window[k] + outer);
    }
  }
  return window;
}

class Laplacian : public SeparableOperator {
  void configure(const NodeSetup&) override {
    if (*normalized_ && scale_.given()) {
      fail_argument("expected `scale` or `normalized_kernel`, got both");
    }
  }

  SeparableTerms settings_for(const SampleFrame& frame) const override {
    const auto sizes = on_each_axis(frame, size_, 1);
    const auto smoothing_sizes =
        smoothing_size_.given() ? on_each_axis(frame, smoothing_size_, 1) : sizes;
    const auto scales = on_each_axis(frame, scale_, 1.0F);
    const int first_axis = 3 - frame.shape.rank;
    SeparableTerms terms;
    for (int derived = first_axis; derived < 3; ++derived) {
      filter::SeparableTerm& term = terms.emplace_back();
      int doublings = -2;
      for (int axis = 0; axis < 3; ++axis) {
        const bool is_own_size =
            axis == derived || (!smoothing_size_.given() && axis >= first_axis);
        const int size = is_own_size ? sizes[derived] : smoothing_sizes[axis];
        term[axis] =
            sobel_window(size, axis == derived, (is_own_size ? size_ : smoothing_size_).name());
        doublings += size - 1;
      }
      const float scale = *normalized_ ? std::ldexp(1.0F, -doublings) : scales[derived];
      for (float& weight : term[2]) weight *= scale;
    }
    return terms;
  }

  SampleArg<std::vector<int>> size_{this, "window_size", std::vector<int>{3},
                                    "The length of the differences: odd, from 3 to 23."};
  SampleArg<std::vector<int>> smoothing_size_{
      this, "smoothing_size",
      "The length of the smoothing: odd, from 1 (none) to 23. By default each derivative is "
      "smoothed with its own `window_size`."};
  SampleArg<std::vector<float>> scale_{this, "scale", std::vector<float>{1},
                                       "Multiplies each derivative."};
  Arg<bool> normalized_{
      this, "normalized_kernel", false,
      "Whether to scale each derivative so that it does not grow with the windows' sizes."};
};

FEEDLINE_OPERATOR(Laplacian, Schema("laplacian", kLaplacianDoc).cpu().gpu());

}  // namespace
}  // namespace feedline
