#include <bit>

#include "core/fail.h"
#include "ops/shared/crop_arguments.h"
#include "ops/view/bounds_arguments.h"
#include "ops/view/image_view.h"

namespace feedline {
namespace {

constexpr const char* kCropMirrorNormalizeDoc =
    R"(Crops, mirrors, normalizes and reorders images in one pass.

Each value becomes `(value - mean) * (scale / std) + shift`, computed in float32 and converted to
`dtype` as `cast` does. With no crop arguments the whole input is kept. Sequences and volumes need
an `output_layout` with all of their axes. An input with no layout is taken as HW, HWC, DHWC or
FDHWC.)";

class CropMirrorNormalize : public ViewOperator, public ImageStep {
  void configure(const NodeSetup& setup) override {
    window_.check(setup);
    bounds_.configure();
  }

  void describe(const SampleContext& sample, View& view) const override {
    require_image_layout(view, "DHWC");
    view.dtype = *dtype_;
    bounds_.select(window_.region(sample, view.shape(), view.layout), view);
    if (mirror_(sample) != 0) view.reverse(view.layout.find('W'));
    if (!output_layout_->empty()) view.permute(*output_layout_);

    const int axis = view.layout.find('C');
    const int64_t channels = axis < 0 ? 1 : view.axes[axis].extent;
    int64_t padded = channels;
    if (*pad_output_ && channels > 1) {
      padded = view.axes[axis].extent =
          static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(channels)));
    }
    set_normalization(sample, channels, padded, view.normalization);
  }

  void set_normalization(const SampleContext& sample, int64_t channels, int64_t padded,
                         std::vector<ChannelNormalization>& normalization) const {
    const auto read = [&](const SampleArg<std::vector<float>>& argument) {
      std::vector<float> values = argument(sample);
      const int64_t count = std::ssize(values);
      if (count == 0 || (count != 1 && count != channels && count != padded)) {
        fail_argument("expected `{}` to have one value, or one for each of {} channels, got {}",
                      argument.name(), channels, count);
      }
      return values;
    };
    const std::vector<float> mean = read(mean_), deviation = read(std_);
    const auto at = [](const std::vector<float>& values, size_t channel) {
      return values[std::min(channel, values.size() - 1)];
    };
    normalization.resize(mean.size() == 1 && deviation.size() == 1 ? 1 : padded);
    for (size_t i = 0; i < normalization.size(); ++i) {
      normalization[i] = {at(mean, i), *scale_ / at(deviation, i), *shift_};
    }
  }

  ImageRole image_role() const override {
    const bool known_type = is_floating(*dtype_) && *dtype_ != DType::float64;
    const bool known_layout =
        output_layout_->empty() || *output_layout_ == "CHW" || *output_layout_ == "HWC";
    return known_type && known_layout && !bounds_.pads() ? ImageRole::normalize : ImageRole::none;
  }

  void describe_edit(const SampleContext& sample, ImageEdit& edit) const override {
    const View& view = sample.state<View>();
    describe_window(view, edit);
    edit.output.type = view.dtype;
    edit.output.planar = view.channel_axis() == 0;
    edit.output.pad_to_four = view.is_padded(sample.input().shape);
    for (size_t i = 0; i < kMaxImageChannels; ++i) {
      edit.output.normalization[i] = view.normalization[std::min(i, view.normalization.size() - 1)];
    }
  }

  CropArguments window_{this};
  BoundsArguments bounds_{this};
  SampleArg<int> mirror_{this, "mirror", 0, "If not 0, swaps left and right after cropping."};
  SampleArg<std::vector<float>> mean_{
      this, "mean", {0.0F}, "What to subtract: one number, or one for each channel."};
  SampleArg<std::vector<float>> std_{
      this, "std", {1.0F}, "What to divide by: one number, or one for each channel."};
  Arg<float> scale_{this, "scale", 1, "Multiplies the normalized values."};
  Arg<float> shift_{this, "shift", 0, "Is added last."};
  Arg<DType> dtype_{this, "dtype", DType::float32, "The output's type."};
  Arg<Layout> output_layout_{this, "output_layout", "CHW",
                             "The order of the output's axes; empty keeps the input's."};
  Arg<bool> pad_output_{this, "pad_output", false,
                        "Whether to add channels up to the next power of two. They hold zeros, or "
                        "`fill_values` if the policy is \"pad\"."};
};

FEEDLINE_OPERATOR(CropMirrorNormalize,
                  Schema("crop_mirror_normalize", kCropMirrorNormalizeDoc).cpu().gpu());

}  // namespace
}  // namespace feedline
