#include <cmath>

#include "ops/shared/axes.h"
#include "ops/tensor/collage.h"
#include "ops/view/view.h"

namespace feedline {
namespace {

constexpr const char* kEraseDoc = R"(Fills boxes of an array with a value.

`anchor` and `shape` list the boxes one after another, each with a number for every chosen axis. By
default those are all axes but C, in order, or the first two of an input with no layout. A box takes
all of the other axes. Both of its ends are rounded down, and it may reach outside the input.)";

class Erase : public CollageOperator {
  void configure(const NodeSetup&) override {
    if (normalized_.given() && (normalized_anchor_.given() || normalized_shape_.given())) {
      fail_argument(
          "expected either `normalized` or `normalized_anchor` and `normalized_shape`, got both");
    }
  }

  void describe(const SampleContext& sample, Collage& collage) const override {
    const TensorDesc& input = sample.input();
    const std::vector<int> axes = box_axes(input);
    const std::vector<float> anchors = anchor_(sample), shapes = shape_(sample);
    if (axes.empty() || anchors.size() != shapes.size() || anchors.size() % axes.size() != 0) {
      fail_argument(
          "expected `anchor` and `shape` to have {} values for each box, got {} and {} values",
          axes.size(), anchors.size(), shapes.size());
    }
    collage.add_whole(0, input.shape);
    for (size_t next = 0; next < anchors.size();) {
      Region& box = collage.blanks.emplace_back(whole_region(input.shape));
      for (const int axis : axes) {
        narrow(box, axis, anchors[next], shapes[next]);
        ++next;
      }
    }
    collage.fill = fill_value_(sample);
    truncate_fill(collage.fill, input.dtype);
    const int channel_axis = input.layout.find('C');
    if (collage.fill.size() > 1 &&
        (channel_axis < 0 || std::ssize(collage.fill) != input.shape[channel_axis])) {
      fail_argument(
          R"(expected one `fill_value`, or one for each index of the axis C, got {} for shape {} and layout "{}")",
          collage.fill.size(), to_string(input.shape), input.layout.view());
    }
  }

  std::vector<int> box_axes(const TensorDesc& input) const {
    if (axis_names_.given()) return named_axes(*axis_names_, input.layout);
    if (axes_.given()) return checked_axes(*axes_, input.shape.rank());
    std::vector<int> axes;
    for (int axis = 0; axis < input.shape.rank(); ++axis) {
      if (input.layout.empty() ? axis < 2 : input.layout[axis] != 'C') axes.push_back(axis);
    }
    return axes;
  }

  // Single precision decides the ends that lie next to a whole number, such as 0.7 * 10.
  void narrow(Region& box, int axis, float start, float length) const {
    const auto extent = static_cast<float>(box.extent[axis]);
    if (*normalized_ || *normalized_anchor_) start *= extent;
    if (*normalized_ || *normalized_shape_) length *= extent;
    if (*centered_) start -= length / 2;
    if (std::isnan(start + length)) {
      fail_argument("expected numbers in `anchor` and `shape`, got {} and {}", start, length);
    }
    const auto place = [&](float end) {
      return static_cast<int64_t>(
          std::clamp<double>(end, 0, static_cast<double>(box.extent[axis])));
    };
    box.anchor[axis] = place(start);
    box.extent[axis] = std::max<int64_t>(place(start + length) - box.anchor[axis], 0);
  }

  SampleArg<std::vector<float>> anchor_{this, "anchor", std::vector<float>{},
                                        "Where each box starts."};
  SampleArg<std::vector<float>> shape_{this, "shape", std::vector<float>{}, "Each box's extents."};
  Arg<std::vector<int>> axes_{this, "axes", "The axes that the boxes are given on, in that order."};
  Arg<Layout> axis_names_{this, "axis_names",
                          "The same axes as letters of the layout. It wins over `axes`."};
  SampleArg<std::vector<double>> fill_value_{
      this,
      "fill_value",
      {0.0},
      "One number, or one for each channel. An integer type drops the fraction.",
      Nan::allowed};
  Arg<bool> normalized_{this, "normalized", false,
                        "Sets both `normalized_anchor` and `normalized_shape`."};
  Arg<bool> normalized_anchor_{this, "normalized_anchor", false,
                               "Whether `anchor` is in shares of the input's extents."};
  Arg<bool> normalized_shape_{this, "normalized_shape", false,
                              "Whether `shape` is in shares of the input's extents."};
  Arg<bool> centered_{this, "centered_anchor", false, "Whether `anchor` is a box's centre."};
};

FEEDLINE_OPERATOR(Erase, Schema("erase", kEraseDoc).cpu().gpu());

}  // namespace
}  // namespace feedline
