// Hue and saturation as a turn and a scaling of the two chroma axes of YIQ.
#include <array>
#include <cmath>
#include <numbers>

#include "ops/color/pixel_operator.h"

namespace feedline {
namespace {

using Matrix3 = std::array<std::array<double, 3>, 3>;

constexpr Matrix3 inverse_of(const Matrix3& m) {
  Matrix3 inverse{};
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column) {
      const int a = (column + 1) % 3, b = (column + 2) % 3, c = (row + 1) % 3, d = (row + 2) % 3;
      inverse[row][column] = m[a][c] * m[b][d] - m[a][d] * m[b][c];
    }
  }
  const double determinant =
      m[0][0] * inverse[0][0] + m[0][1] * inverse[1][0] + m[0][2] * inverse[2][0];
  for (auto& row : inverse) {
    for (double& element : row) element /= determinant;
  }
  return inverse;
}

constexpr Matrix3 kToYiq = {
    {{0.299, 0.587, 0.114}, {0.596, -0.274, -0.321}, {0.211, -0.523, 0.311}}};
constexpr Matrix3 kFromYiq = inverse_of(kToYiq);

struct Twist {
  double degrees = 0;
  double saturation = 1;
  double gain = 1;
  double shift = 0;

  // Only the change goes through YIQ, so that the defaults give exactly the identity.
  pixel::ColorMatrix matrix() const {
    const double radians = degrees * std::numbers::pi / 180;
    const double along = saturation * std::cos(radians) - 1;
    const double across = saturation * std::sin(radians);
    pixel::ColorMatrix result{.shift = static_cast<float>(shift)};
    for (int in = 0; in < 3; ++in) {
      const double i = along * kToYiq[1][in] + across * kToYiq[2][in];
      const double q = along * kToYiq[2][in] - across * kToYiq[1][in];
      for (int out = 0; out < 3; ++out) {
        const double weight = (in == out ? 1 : 0) + kFromYiq[out][1] * i + kFromYiq[out][2] * q;
        result.weights[out][in] = static_cast<float>(gain * weight);
      }
    }
    return result;
  }
};

constexpr const char* kHueArgument = "The turn of the hue, in degrees.";
constexpr const char* kSaturationArgument = "Multiplies the saturation; 0 gives grey.";

class TwistOperator : public PixelOperator {
  void describe(const TensorDesc& input, const FrameShape& shape, PixelOutput& output) const final {
    require_channels(input, shape, 3);
    output.dtype = dtype_.value_or(input.dtype);
  }

  Arg<DType> dtype_{this, "dtype", "The output's type; by default the input's."};
};

class Hue : public TwistOperator {
  pixel::Map settings_for(const SampleFrame& frame) const override {
    return Twist{frame(hue_)}.matrix();
  }

  SampleArg<float> hue_{this, "hue", 0, kHueArgument};
};

class Saturation : public TwistOperator {
  pixel::Map settings_for(const SampleFrame& frame) const override {
    return Twist{.saturation = frame(saturation_)}.matrix();
  }

  SampleArg<float> saturation_{this, "saturation", 1, kSaturationArgument};
};

class ColorTwist : public TwistOperator {
  pixel::Map settings_for(const SampleFrame& frame) const override {
    const double middle = is_floating(frame.sample.input().dtype) ? 0.5 : 128;
    const double brightness = frame(brightness_), contrast = frame(contrast_);
    const double shift = brightness * middle * (1 - contrast);
    return Twist{frame(hue_), frame(saturation_), brightness * contrast, shift}.matrix();
  }

  SampleArg<float> hue_{this, "hue", 0, kHueArgument};
  SampleArg<float> saturation_{this, "saturation", 1, kSaturationArgument};
  SampleArg<float> contrast_{this, "contrast", 1,
                             "Multiplies distances from 128, or from 0.5 for floats."};
  SampleArg<float> brightness_{this, "brightness", 1, "Multiplies the result."};
};

class Hsv : public PixelOperator {
  void describe(const TensorDesc& input, const FrameShape& shape,
                PixelOutput& output) const override {
    require_channels(input, shape, 3);
    output.dtype = *dtype_;
  }

  pixel::Map settings_for(const SampleFrame& frame) const override {
    return Twist{frame(hue_), frame(saturation_), frame(value_)}.matrix();
  }

  SampleArg<float> hue_{this, "hue", 0, kHueArgument};
  SampleArg<float> saturation_{this, "saturation", 1, kSaturationArgument};
  SampleArg<float> value_{this, "value", 1, "Multiplies the result."};
  Arg<DType> dtype_{this, "dtype", DType::uint8, "The output's type."};
};

constexpr const char* kHueDoc = R"(Turns the hue of RGB images, as a rotation in YIQ.

`enhance.hue` gives torchvision's results instead.)";

constexpr const char* kSaturationDoc = R"(Scales the saturation of RGB images, in YIQ.

`enhance.saturation` gives torchvision's results instead.)";

constexpr const char* kTwistDoc =
    R"(Changes the hue, saturation, contrast and brightness of RGB images.

The four changes are made in that order, as one matrix. Hue and saturation act in YIQ.)";

constexpr const char* kHsvDoc = R"(Changes the hue, saturation and value of RGB images.

This is one matrix, which turns and scales the chroma of YIQ, and not a round trip through HSV.)";

FEEDLINE_OPERATOR(Hue, Schema("hue", kHueDoc).cpu().gpu());
FEEDLINE_OPERATOR(Saturation, Schema("saturation", kSaturationDoc).cpu().gpu());
FEEDLINE_OPERATOR(ColorTwist, Schema("color_twist", kTwistDoc).cpu().gpu());
FEEDLINE_OPERATOR(Hsv, Schema("hsv", kHsvDoc).cpu().gpu());

}  // namespace
}  // namespace feedline
