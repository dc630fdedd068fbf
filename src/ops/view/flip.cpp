#include "ops/view/image_view.h"

namespace feedline {
namespace {

constexpr const char* kFlipDoc = R"(Mirrors images, sequences or volumes.

The layout says which axes are the width (W), height (H) and depth (D). An input with no layout is
taken as HW, HWC, FHWC or FDHWC.)";

class Flip : public ViewOperator, public ImageStep {
  void describe(const SampleContext& sample, View& view) const override {
    require_image_layout(view, "FHWC");
    if (horizontal_(sample) != 0) view.reverse(view.layout.find('W'));
    if (vertical_(sample) != 0) view.reverse(view.layout.find('H'));
    if (depthwise_(sample) != 0 && view.layout.find('D') >= 0) view.reverse(view.layout.find('D'));
  }

  ImageRole image_role() const override { return ImageRole::view; }
  void describe_edit(const SampleContext& sample, ImageEdit& edit) const override {
    describe_window(sample.state<View>(), edit);
  }

  SampleArg<int> horizontal_{this, "horizontal", 1, "If not 0, swaps left and right."};
  SampleArg<int> vertical_{this, "vertical", 0, "If not 0, swaps top and bottom."};
  SampleArg<int> depthwise_{this, "depthwise", 0, "If not 0, swaps a volume's front and back."};
};

FEEDLINE_OPERATOR(Flip, Schema("flip", kFlipDoc).cpu().gpu());

}  // namespace
}  // namespace feedline
