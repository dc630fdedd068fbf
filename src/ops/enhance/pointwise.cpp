// torchvision's changes of single pixels, with the results that it gives for Pillow images.
#include <algorithm>
#include <cmath>

#include "core/fail.h"
#include "ops/color/pixel_operator.h"

namespace feedline {
namespace {

// The layout is kept even if it is empty, so that branches of a conditional agree.
class Enhancement : public PixelOperator {
 protected:
  void describe(const TensorDesc& input, const FrameShape& shape,
                PixelOutput& output) const override {
    require_gray_or_rgb(input, shape);
    output.layout = input.layout;
  }
};

class EnhanceBrightness : public Enhancement {
  pixel::Map settings_for(const SampleFrame& frame) const override {
    return pixel::BlendWithLevel{0, frame(factor_)};
  }

  SampleArg<float> factor_{this, "factor", required, "0 gives black, and 1 changes nothing."};
};

class EnhanceSaturation : public Enhancement {
  pixel::Map settings_for(const SampleFrame& frame) const override {
    if (frame.shape.channels == 1) return pixel::EditBits{};
    return pixel::BlendWithLuma{frame(factor_)};
  }

  SampleArg<float> factor_{this, "factor", required, "0 gives grey, and 1 changes nothing."};
};

class EnhanceHue : public Enhancement {
  pixel::Map settings_for(const SampleFrame& frame) const override {
    const double factor = frame(factor_);
    if (!(std::abs(factor) <= 0.5)) {
      fail_argument("expected `factor` from -0.5 to 0.5, got {}", factor);
    }
    if (frame.shape.channels == 1) return pixel::EditBits{};
    return pixel::TurnHue{static_cast<int>(factor * 255)};
  }

  SampleArg<double> factor_{this, "factor", required, "The share of a turn, from -0.5 to 0.5."};
};

class Posterize : public Enhancement {
  pixel::Map settings_for(const SampleFrame& frame) const override {
    const int bits = frame(bits_);
    if (bits < 0 || bits > 8) fail_argument("expected `bits` from 0 to 8, got {}", bits);
    return pixel::EditBits{.kept = static_cast<uint8_t>(0xff00 >> bits)};
  }

  SampleArg<int> bits_{this, "bits", required, "How many of the high bits to keep, from 0 to 8."};
};

class Invert : public Enhancement {
  pixel::Map settings_for(const SampleFrame&) const override {
    return pixel::EditBits{.flipped = 255};
  }
};

int16_t first_level_from(double threshold) {
  return static_cast<int16_t>(threshold > 0 ? std::ceil(std::min(threshold, 256.0)) : 0);
}

class Solarize : public Enhancement {
  pixel::Map settings_for(const SampleFrame& frame) const override {
    return pixel::Solarize{first_level_from(frame(threshold_)), 0, 255};
  }

  SampleArg<double> threshold_{this, "threshold", required, "Levels from this up are inverted."};
};

class SolarizeAdd : public Enhancement {
  pixel::Map settings_for(const SampleFrame& frame) const override {
    return pixel::Solarize{first_level_from(frame(threshold_)),
                           static_cast<int16_t>(std::clamp(frame(addend_), -255, 255)), 0};
  }

  SampleArg<int> addend_{this, "addend", required, "What to add. Sums are kept within 0..255."};
  SampleArg<double> threshold_{this, "threshold", 128, "Levels from this up stay as they are."};
};

class Grayscale : public Enhancement {
  void configure(const NodeSetup&) override {
    if (*channels_ != 1 && *channels_ != 3) {
      fail_argument("expected `channels` to be 1 or 3, got {}", *channels_);
    }
  }

  void describe(const TensorDesc& input, const FrameShape& shape,
                PixelOutput& output) const override {
    Enhancement::describe(input, shape, output);
    output.channels = *channels_;
  }

  pixel::Map settings_for(const SampleFrame& frame) const override {
    using pixel::Map;
    if (frame.shape.channels == 3) {
      return *channels_ == 1 ? Map(pixel::Luma<1>{}) : Map(pixel::Luma<3>{});
    }
    return *channels_ == 1 ? Map(pixel::EditBits{}) : Map(pixel::Reorder<1>{});
  }

  Arg<int> channels_{this, "channels", 1, "The output's channels: 1, or 3 that are equal."};
};

Schema enhancement(const std::string& name, const std::string& doc) {
  return Schema("enhance." + name, doc + "\n\nTakes uint8 images that are grey or RGB.")
      .cpu()
      .gpu();
}

FEEDLINE_OPERATOR(EnhanceBrightness,
                  enhancement("brightness",
                              "Blends with black, exactly as Pillow's `ImageEnhance.Brightness`."));
FEEDLINE_OPERATOR(
    EnhanceSaturation,
    enhancement("saturation",
                "Blends with the grey image, exactly as Pillow's `ImageEnhance.Color`."));
FEEDLINE_OPERATOR(
    EnhanceHue,
    enhancement("hue", "Turns the hue, exactly as torchvision's `adjust_hue` on a Pillow image."));
FEEDLINE_OPERATOR(Posterize, enhancement("posterize", "Clears the low bits of each level."));
FEEDLINE_OPERATOR(Invert, enhancement("invert", "Subtracts each level from 255."));
FEEDLINE_OPERATOR(Solarize, enhancement("solarize", "Inverts the bright levels."));
FEEDLINE_OPERATOR(SolarizeAdd, enhancement("solarize_add", "Adds to the dark levels."));
FEEDLINE_OPERATOR(Grayscale,
                  enhancement("grayscale", "Gives the luma, exactly as Pillow's mode L."));

}  // namespace
}  // namespace feedline
