#include <cmath>
#include <numbers>

#include "core/fail.h"
#include "ops/boxes/boxes.h"
#include "ops/shared/region.h"
#include "ops/shared/shares.h"

namespace feedline {
namespace {

constexpr const char* kBoxRotateDoc = R"(Moves boxes to match `rotate` with the same arguments.

The boxes stay upright, and are clipped to the canvas. Those that lose too much are dropped. An
optional second input has a label for each box, and a second output has those of the boxes kept.)";

/// Width and height.
using Sides = std::array<double, 2>;

struct Turn {
  double cos, sin;

  bool swaps_sides() const { return std::abs(sin) > std::abs(cos); }
  Sides enclosing(const Sides& sides) const {
    return {std::abs(cos) * sides[0] + std::abs(sin) * sides[1],
            std::abs(sin) * sides[0] + std::abs(cos) * sides[1]};
  }
  Sides nearest(const Sides& sides) const {
    return swaps_sides() ? Sides{sides[1], sides[0]} : sides;
  }
};

class BoxRotate : public Operator {
  void configure(const NodeSetup& setup) override {
    outputs_ = setup.input_count;
    layout_ = BoxLayout(*layout_name_);
    if (layout_.dimensions() != 2)
      fail_argument(R"(expected boxes of two dimensions, got "{}")", layout_name_->view());
    if (*keep_size_ && size_.given())
      fail_argument("expected either `keep_size` or `size`, got both");
    if (shape_layout_->find('H') < 0 || shape_layout_->find('W') < 0) {
      fail_argument(R"(expected `shape_layout` to have H and W, got "{}")", shape_layout_->view());
    }
    checked_share(*threshold_, threshold_.name());
    if (*mode_ != "expand" && *mode_ != "fixed" && *mode_ != "halfway") {
      fail_argument(R"(expected `mode` to be "expand", "fixed" or "halfway", got "{}")", *mode_);
    }
    growth_ = *mode_ == "expand" ? 1 : *mode_ == "fixed" ? 0 : 0.5;
  }
  int output_count() const override { return outputs_; }

  void run(const SampleContext& sample) const override {
    const std::vector<Box> boxes = layout_.read(sample.input());
    if (outputs_ > 1) check_labels(sample.input(1).shape, std::ssize(boxes));
    // In single precision, which settles the tie at 45 degrees as `rotate` does.
    const double angle = std::fmod(angle_(sample), 360.0F) * (std::numbers::pi_v<float> / 180);
    if (!std::isfinite(angle)) fail_argument("expected a finite `angle`, got {}", angle);
    const Turn turn{std::cos(angle), std::sin(angle)};
    const Sides image = image_sides(sample), canvas = canvas_sides(sample, image, turn);
    Box limits;
    if (!*normalized_)
      limits.end = {static_cast<float>(canvas[0]), static_cast<float>(canvas[1]), 1};

    std::vector<Box> kept;
    std::vector<int32_t> indices;
    for (int32_t i = 0; i < std::ssize(boxes); ++i) {
      const Box whole = turned(boxes[i], turn, image, canvas), visible = whole.clipped(limits);
      if (!(visible.volume() / whole.volume() >= *threshold_)) continue;
      kept.push_back(visible);
      indices.push_back(i);
    }
    layout_.write(kept, sample, 0);
    if (outputs_ > 1) output_rows(sample, sample.input(1), indices, 1);
  }

  Sides image_sides(const SampleContext& sample) const {
    const std::vector<int> shape = input_shape_(sample);
    const int x = shape_layout_->find('W'), y = shape_layout_->find('H');
    if (std::ssize(shape) <= std::max(x, y) || shape[x] < 1 || shape[y] < 1) {
      fail_argument(R"(expected `input_shape` with the positive extents of "{}", got {})",
                    shape_layout_->view(), to_string(Value(shape)));
    }
    return {static_cast<double>(shape[x]), static_cast<double>(shape[y])};
  }

  Sides canvas_sides(const SampleContext& sample, const Sides& image, const Turn& turn) const {
    if (*keep_size_) return image;
    const std::vector<float> size = size_(sample);
    if (!size.empty()) {
      if (size.size() != 2 || !(size[0] >= 1 && size[1] >= 1)) {
        fail_argument("expected `size` to be a positive (height, width), got {}",
                      to_string(Value(size)));
      }
      return {std::round(size[1]), std::round(size[0])};
    }
    // As `rotate` sizes it: just enough, with the parity of the side that it is nearest to.
    constexpr double kSlack = 0.01;
    Sides canvas = turn.enclosing(image);
    for (int i = 0; i < 2; ++i) {
      canvas[i] = std::ceil(canvas[i] - kSlack);
      canvas[i] += std::fmod(canvas[i] + turn.nearest(image)[i], 2);
    }
    return canvas;
  }

  Box turned(const Box& box, const Turn& turn, const Sides& image, const Sides& canvas) const {
    Sides offset{}, sides{};
    for (int i = 0; i < 2; ++i) {
      const double unit = *normalized_ ? image[i] : 1;
      sides[i] = (double{box.end[i]} - box.start[i]) * unit;
      offset[i] = box.start[i] * unit + (sides[i] - image[i]) / 2;
    }
    offset = {turn.cos * offset[0] + turn.sin * offset[1],
              turn.cos * offset[1] - turn.sin * offset[0]};
    Box result;
    for (int i = 0; i < 2; ++i) {
      const double side = std::lerp(turn.nearest(sides)[i], turn.enclosing(sides)[i], growth_);
      const double start = offset[i] + (canvas[i] - side) / 2, unit = *normalized_ ? canvas[i] : 1;
      result.start[i] = static_cast<float>(start / unit);
      result.end[i] = static_cast<float>((start + side) / unit);
    }
    return result;
  }

  SampleArg<float> angle_{this, "angle", required, "In degrees, anticlockwise."};
  SampleArg<std::vector<int>> input_shape_{this, "input_shape", required,
                                           "The image's shape before it is rotated."};
  Arg<Layout> shape_layout_{this, "shape_layout", "HW", "The first axes of `input_shape`."};
  Arg<bool> keep_size_{this, "keep_size", false, "Whether the canvas keeps the image's size."};
  SampleArg<std::vector<float>> size_{
      this, "size", "The canvas's (height, width); by default enough for the whole image."};
  Arg<Layout> layout_name_{
      this, "bbox_layout", "xyXY",
      R"(A box's numbers: "xyXY" for two corners, or "xyWH" for a corner and a size.)"};
  Arg<bool> normalized_{this, "bbox_normalized", true,
                        "Whether boxes are in shares of the image instead of pixels."};
  Arg<std::string> mode_{
      this, "mode", "expand",
      R"(A box's new size: "expand" encloses the turned box, "fixed" keeps its sides, swapped at the nearest quarter turn, and "halfway" is their mean.)"};
  Arg<float> threshold_{this, "remove_threshold", 0.1F,
                        "The share of a box's area that must lie on the canvas. A box with no area "
                        "is always dropped."};
  BoxLayout layout_;
  double growth_ = 1;
  int outputs_ = 1;
};

FEEDLINE_OPERATOR(BoxRotate, Schema("bbox_rotate", kBoxRotateDoc).inputs(1, 2).cpu().computed());

}  // namespace
}  // namespace feedline
