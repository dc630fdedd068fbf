#include "core/fail.h"
#include "ops/shared/canvas_arguments.h"
#include "ops/view/image_view.h"

namespace feedline {
namespace {

constexpr const char* kPasteDoc = R"(Puts each image on a larger canvas of one colour.

The canvas's extents and the image's corner are rounded down. `bbox_paste` moves boxes to match. An
input with no layout is taken as HW, HWC, FHWC or FDHWC.)";

class Paste : public ViewOperator {
  void describe(const SampleContext& sample, View& view) const override {
    require_image_layout(view, "FHWC");
    const int channel_axis = view.layout.find('C');
    const int64_t channels = channel_axis < 0 ? 1 : view.axes[channel_axis].extent;
    if (channels_.given() && *channels_ != channels) {
      fail_argument("expected an image with `n_channels` = {}, got shape {}", *channels_,
                    to_string(view.shape()));
    }
    if (fill_value_->size() != 1 && std::ssize(*fill_value_) != channels) {
      fail_argument("expected one `fill_value`, or one for each of {} channels, got {}", channels,
                    fill_value_->size());
    }
    view.set_fill(*fill_value_);

    const CanvasPlacement placement = canvas_(sample);
    const int64_t least = to_coordinate(min_size_(sample), "`min_canvas_size`");
    const auto widen = [&](ViewAxis& axis, float position) {
      const int64_t scaled =
          to_coordinate(placement.ratio * static_cast<float>(axis.extent), "a canvas");
      const int64_t spare = std::max({scaled, least, axis.extent}) - axis.extent;
      axis.start = -std::min(static_cast<int64_t>(position * static_cast<float>(spare)), spare);
      axis.extent += spare;
    };
    widen(view.axes[view.layout.find('H')], placement.y);
    widen(view.axes[view.layout.find('W')], placement.x);
  }

  CanvasArguments canvas_{this};
  Arg<std::vector<double>> fill_value_{this, "fill_value", required,
                                       "The canvas's colour: one number, or one for each channel.",
                                       Nan::allowed};
  SampleArg<float> min_size_{this, "min_canvas_size", 0,
                             "The least height and width of the canvas."};
  Arg<int> channels_{this, "n_channels", 3,
                     "If given, the number of channels that images must have."};
};

FEEDLINE_OPERATOR(Paste, Schema("paste", kPasteDoc).cpu().gpu());

}  // namespace
}  // namespace feedline
