#include "ops/shared/crop_arguments.h"
#include "ops/view/bounds_arguments.h"
#include "ops/view/image_view.h"

namespace feedline {
namespace {

constexpr const char* kCropDoc =
    R"(Cuts a window of a given size out of images, sequences or volumes.

On each axis the window starts at `position * (input extent - window extent)`. An input with no
layout is taken as HW, HWC, DHWC or FDHWC.)";

class Crop : public ViewOperator, public ImageStep {
  void configure(const NodeSetup& setup) override {
    window_.check(setup);
    bounds_.configure();
  }

  void describe(const SampleContext& sample, View& view) const override {
    require_image_layout(view, "DHWC");
    view.dtype = dtype_.value_or(view.dtype);
    view.truncates = true;
    bounds_.select(window_.region(sample, view.shape(), view.layout), view);
  }

  ImageRole image_role() const override {
    const bool keeps_type = dtype_.value_or(DType::uint8) == DType::uint8;
    return keeps_type && !bounds_.pads() ? ImageRole::view : ImageRole::none;
  }
  void describe_edit(const SampleContext& sample, ImageEdit& edit) const override {
    describe_window(sample.state<View>(), edit);
  }

  CropArguments window_{this};
  BoundsArguments bounds_{this};
  Arg<DType> dtype_{
      this, "dtype",
      "The output's type; by default the input's. An integer type drops fractions, and saturates."};
};

FEEDLINE_OPERATOR(Crop, Schema("crop", kCropDoc).cpu().gpu());

}  // namespace
}  // namespace feedline
