#include <cmath>

#include "core/fail.h"
#include "ops/color/pixel_operator.h"

namespace feedline {
namespace {

constexpr const char* kSpaceDoc = R"(Converts uint8 images between RGB, BGR, grey and YCbCr.

Grey is Pillow's luma. YCbCr is BT.601 with luma in 16..235.)";

// BT.601.
constexpr double kRedShare = 0.299, kBlueShare = 0.114, kGreenShare = 1 - kRedShare - kBlueShare;
constexpr double kLumaRange = 219.0 / 255, kChromaRange = 224.0 / 255;
constexpr double kCbScale = kChromaRange / (2 * (1 - kBlueShare));
constexpr double kCrScale = kChromaRange / (2 * (1 - kRedShare));
constexpr int kYCbCrZero[3] = {16, 128, 128};
constexpr int kNoOffsets[3] = {};

// Takes `in_zero` to `out_zero`, and rounds to nearest.
template <int In, int Out>
pixel::LevelMatrix<In, Out> fixed_point(const double (&weights)[Out][In], const int* in_zero,
                                        const int* out_zero, int bits) {
  pixel::LevelMatrix<In, Out> matrix{.fraction_bits = bits};
  for (int out = 0; out < Out; ++out) {
    matrix.biases[out] = (2 * out_zero[out] + 1) << (bits - 1);
    for (int in = 0; in < In; ++in) {
      matrix.weights[out][in] = static_cast<int>(std::lround(std::ldexp(weights[out][in], bits)));
      matrix.biases[out] -= matrix.weights[out][in] * in_zero[in];
    }
  }
  return matrix;
}

pixel::Map to_ycbcr(ImageType from) {
  if (from == ImageType::gray) {
    return fixed_point<1, 3>({{kLumaRange}, {0}, {0}}, kNoOffsets, kYCbCrZero, 22);
  }
  double weights[3][3] = {
      {kRedShare * kLumaRange, kGreenShare * kLumaRange, kBlueShare * kLumaRange},
      {-kRedShare * kCbScale, -kGreenShare * kCbScale, (1 - kBlueShare) * kCbScale},
      {(1 - kRedShare) * kCrScale, -kGreenShare * kCrScale, -kBlueShare * kCrScale}};
  if (from == ImageType::bgr) {
    for (auto& row : weights) std::swap(row[0], row[2]);
  }
  return fixed_point(weights, kNoOffsets, kYCbCrZero, 22);
}

pixel::Map from_ycbcr(ImageType to) {
  constexpr double kLuma = 1 / kLumaRange, kCb = 1 / kCbScale, kCr = 1 / kCrScale;
  if (to == ImageType::gray) return fixed_point<3, 1>({{kLuma, 0, 0}}, kYCbCrZero, kNoOffsets, 20);
  double weights[3][3] = {{kLuma, 0, kCr},
                          {kLuma, -kCb * kBlueShare / kGreenShare, -kCr * kRedShare / kGreenShare},
                          {kLuma, kCb, 0}};
  if (to == ImageType::bgr) std::swap(weights[0], weights[2]);
  return fixed_point(weights, kYCbCrZero, kNoOffsets, 20);
}

pixel::Map conversion(ImageType from, ImageType to) {
  if (from == to) return pixel::EditBits{};
  if (to == ImageType::ycbcr) return to_ycbcr(from);
  if (from == ImageType::ycbcr) return from_ycbcr(to);
  if (to == ImageType::gray) return pixel::Luma<1>{from == ImageType::bgr};
  if (from == ImageType::gray) return pixel::Reorder<1>{};
  return pixel::Reorder<3>{};
}

class ColorSpaceConversion : public PixelOperator {
  void configure(const NodeSetup&) override {
    if (*from_ == ImageType::any || *to_ == ImageType::any) {
      fail_argument("expected RGB, BGR, GRAY or YCbCr, got ANY_DATA");
    }
    map_ = conversion(*from_, *to_);
  }

  void describe(const TensorDesc& input, const FrameShape& shape,
                PixelOutput& output) const override {
    require_uint8(input);
    require_channels(input, shape, *from_ == ImageType::gray ? 1 : 3);
    output.channels = *to_ == ImageType::gray ? 1 : 3;
  }

  pixel::Map settings_for(const SampleFrame&) const override { return map_; }

  Arg<ImageType> from_{this, "image_type", required, "The input's colour space."};
  Arg<ImageType> to_{this, "output_type", required, "The output's colour space."};
  pixel::Map map_;
};

FEEDLINE_OPERATOR(ColorSpaceConversion, Schema("color_space_conversion", kSpaceDoc).cpu().gpu());

}  // namespace
}  // namespace feedline
