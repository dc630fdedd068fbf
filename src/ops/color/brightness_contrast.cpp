#include <limits>

#include "core/dispatch.h"
#include "ops/color/pixel_operator.h"

namespace feedline {
namespace {

double white_of(DType type) {
  return dispatch(type, []<class T>(std::type_identity<T>) {
    if constexpr (std::is_integral_v<T>) return static_cast<double>(std::numeric_limits<T>::max());
    return 1.0;
  });
}

class ContrastArguments {
 public:
  explicit ContrastArguments(Operator* owner)
      : contrast_(owner, "contrast", 1, "Multiplies distances from the centre; 0 gives flat grey."),
        center_(owner, "contrast_center",
                "The level that contrast leaves alone. By default the middle of the input type's "
                "positive range: 128 for uint8, and 0.5 for floats.") {}

  pixel::Affine at(const SampleFrame& frame) const {
    const DType type = frame.sample.input().dtype;
    const double middle = is_floating(type) ? 0.5 : (white_of(type) + 1) / 2;
    const float center = center_.given() ? frame(center_) : static_cast<float>(middle);
    const float contrast = frame(contrast_);
    return {contrast, center - contrast * center};
  }

 private:
  SampleArg<float> contrast_, center_;
};

class BrightnessArguments {
 public:
  explicit BrightnessArguments(Operator* owner)
      : brightness_(owner, "brightness", 1, "Multiplies the levels."),
        shift_(owner, "brightness_shift", 0,
               "Added last, as a share of the output type's largest value (of 1, for floats).") {}

  pixel::Affine after(const pixel::Affine& first, const SampleFrame& frame, DType output) const {
    const float brightness = frame(brightness_);
    return {brightness * first.scale,
            frame(shift_) * static_cast<float>(white_of(output)) + brightness * first.shift};
  }

 private:
  SampleArg<float> brightness_, shift_;
};

class ToneOperator : public PixelOperator {
 protected:
  DType output_type(const SampleFrame& frame) const {
    return dtype_.value_or(frame.sample.input().dtype);
  }

 private:
  void describe(const TensorDesc& input, const FrameShape&, PixelOutput& output) const final {
    output.dtype = dtype_.value_or(input.dtype);
  }

  Arg<DType> dtype_{this, "dtype", "The output's type; by default the input's."};
};

class Brightness : public ToneOperator {
  pixel::Map settings_for(const SampleFrame& frame) const override {
    return brightness_.after({1, 0}, frame, output_type(frame));
  }

  BrightnessArguments brightness_{this};
};

class Contrast : public ToneOperator {
  pixel::Map settings_for(const SampleFrame& frame) const override { return contrast_.at(frame); }

  ContrastArguments contrast_{this};
};

class BrightnessContrast : public ToneOperator {
  pixel::Map settings_for(const SampleFrame& frame) const override {
    return brightness_.after(contrast_.at(frame), frame, output_type(frame));
  }

  BrightnessArguments brightness_{this};
  ContrastArguments contrast_{this};
};

constexpr const char* kBrightnessDoc = R"(Scales and shifts the levels of images.

A level v becomes `brightness * v + brightness_shift * white`, where white is the largest value of
an integer output, or 1.)";

constexpr const char* kContrastDoc = R"(Spreads the levels of images around a centre.

A level v becomes `contrast_center + contrast * (v - contrast_center)`.)";

constexpr const char* kBothDoc = R"(Applies `contrast` and then `brightness`, rounding once.)";

FEEDLINE_OPERATOR(Brightness, Schema("brightness", kBrightnessDoc).cpu().gpu());
FEEDLINE_OPERATOR(Contrast, Schema("contrast", kContrastDoc).cpu().gpu());
FEEDLINE_OPERATOR(BrightnessContrast, Schema("brightness_contrast", kBothDoc).cpu().gpu());

}  // namespace
}  // namespace feedline
