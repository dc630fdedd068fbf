// Operators that move boxes by an affine map of their four numbers.
#include "core/fail.h"
#include "ops/geometry/point_map_operator.h"
#include "ops/shared/canvas_arguments.h"

namespace feedline {
namespace {

class BoxMapOperator : public PointMapOperator {
 protected:
  static constexpr int kShift = 4;

  /// Changes the identity.
  virtual void move(const SampleContext& sample, PointMap& map) const = 0;

  Arg<bool> has_ends_{
      this, "ltrb", false,
      "Whether a box is (left, top, right, bottom) instead of (left, top, width, height)."};

 private:
  void describe(const SampleContext& sample, PointMap& map) const final {
    const Shape& shape = sample.input().shape;
    const bool is_flat = shape.rank() == 1 || shape.volume() == 0;
    if (is_flat ? shape.volume() % 4 != 0 : coordinate_count(shape) != 4) {
      fail_data("expected boxes of 4 numbers, got shape {}", to_string(shape));
    }
    map.output.layout = {};
    map.add_identity(4, 4);
    move(sample, map);
  }
};

class BoxFlip : public BoxMapOperator {
  void move(const SampleContext& sample, PointMap& map) const override {
    for (int start = 0, second = 2; start < 2; ++start, ++second) {
      if ((start == 0 ? horizontal_ : vertical_)(sample) == 0) continue;
      map.at(start, start) = *has_ends_ ? 0 : -1;
      map.at(start, second) = -1;
      map.at(start, kShift) = 1;
      if (!*has_ends_) continue;
      map.at(second, start) = -1;
      map.at(second, second) = 0;
      map.at(second, kShift) = 1;
    }
  }

  SampleArg<int> horizontal_{this, "horizontal", 1, "If not 0, swaps left and right."};
  SampleArg<int> vertical_{this, "vertical", 0, "If not 0, swaps top and bottom."};
};

class BoxPaste : public BoxMapOperator {
  void move(const SampleContext& sample, PointMap& map) const override {
    const auto [ratio, x, y] = canvas_(sample);
    const float scale = 1 / ratio;
    for (int i = 0; i < 4; ++i) {
      map.at(i, i) = scale;
      // Computed from `scale`, an edge at 1 cannot be rounded beyond it.
      if (i < 2 || *has_ends_) map.at(i, kShift) = (i % 2 == 0 ? x : y) * (1 - scale);
    }
  }

  CanvasArguments canvas_{this};
};

FEEDLINE_OPERATOR(
    BoxFlip,
    Schema("bb_flip", "Mirrors boxes, given in shares of the image, to match `flip`.").cpu().gpu());
FEEDLINE_OPERATOR(BoxPaste, Schema("bbox_paste",
                                   "Moves boxes, given in shares of the image, to match `paste`.")
                                .cpu()
                                .gpu());

}  // namespace
}  // namespace feedline
