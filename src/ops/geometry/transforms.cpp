#include <cmath>
#include <numbers>

#include "ops/geometry/transform_operator.h"
#include "ops/shared/axes.h"

namespace feedline {
namespace {

using Numbers = SampleArg<std::vector<double>>;

constexpr const char* kCenterDoc = "The point that stays in place; by default the origin.";
constexpr double kRadiansPerDegree = std::numbers::pi / 180;

class Combine : public TransformOperator {
  std::optional<AffineMap> own_map(const TransformFrame&) const override { return std::nullopt; }
};

class Translation : public TransformOperator {
  std::optional<AffineMap> own_map(const TransformFrame& frame) const override {
    const std::vector<double> offset = frame[offset_];
    AffineMap map(std::ssize(offset));
    for (int i = 0; i < map.dimensions(); ++i) map.shift(i) = offset[i];
    return map;
  }

  Numbers offset_{this, "offset", required, "What is added to each coordinate."};
};

class Scale : public TransformOperator {
  std::optional<AffineMap> own_map(const TransformFrame& frame) const override {
    std::vector<double> factors = frame[scale_];
    AffineMap map(
        dimensions_.value_or(std::max(frame.input_dimensions, static_cast<int>(factors.size()))));
    factors = one_for_each_axis(std::move(factors), map.dimensions(), scale_.name());
    for (int i = 0; i < map.dimensions(); ++i) map.at(i, i) = factors[i];
    return frame.centered(map, center_);
  }

  Numbers scale_{this, "scale", required, "One factor, or one for each coordinate."};
  Numbers center_{this, "center", kCenterDoc};
  Arg<int> dimensions_{this, "ndim",
                       "The number of coordinates, if there is one factor and no input."};
};

class Rotation : public TransformOperator {
  std::optional<AffineMap> own_map(const TransformFrame& frame) const override {
    const std::vector<double> axis = axis_.given() ? frame[axis_] : std::vector<double>{0, 0, 1};
    const double length = axis.size() == 3 ? std::hypot(axis[0], axis[1], axis[2]) : 0;
    if (!(length > 0)) {
      fail_argument("expected `axis` to be 3 numbers that are not all 0, got {}",
                    to_string(Value(axis)));
    }
    const double angle = frame[angle_] * kRadiansPerDegree, cos = std::cos(angle),
                 sin = std::sin(angle);
    const double x = axis[0] / length, y = axis[1] / length, z = axis[2] / length;
    // Rodrigues' formula.
    const double unit[3] = {x, y, z}, cross[3][3] = {{0, -z, y}, {z, 0, -x}, {-y, x, 0}};
    AffineMap map(axis_.given() ? 3 : 2);
    for (int i = 0; i < map.dimensions(); ++i) {
      for (int j = 0; j < map.dimensions(); ++j) {
        map.at(i, j) = (i == j ? cos : sin * cross[i][j]) + (1 - cos) * unit[i] * unit[j];
      }
    }
    return frame.centered(map, center_);
  }

  SampleArg<double> angle_{this, "angle", required,
                           "In degrees. In two dimensions it turns x towards y."};
  Numbers axis_{this, "axis",
                "For three dimensions, the direction to turn about, by the right-hand rule."};
  Numbers center_{this, "center", kCenterDoc};
};

class Shear : public TransformOperator {
  void configure(const NodeSetup&) override {
    if (factors_.given() == angles_.given()) {
      fail_argument("expected either `shear` or `angles`, got {}",
                    angles_.given() ? "both" : "neither");
    }
  }

  std::optional<AffineMap> own_map(const TransformFrame& frame) const override {
    const Numbers& argument = angles_.given() ? angles_ : factors_;
    const std::vector<double> values = frame[argument];
    if (values.size() != 2 && values.size() != 6) {
      fail_argument("expected `{}` to have 2 or 6 values, got {}", argument.name(), values.size());
    }
    AffineMap map(values.size() == 2 ? 2 : 3);
    for (int i = 0, next = 0; i < map.dimensions(); ++i) {
      for (int j = 0; j < map.dimensions(); ++j) {
        if (i != j) map.at(i, j) = factor(values[next++]);
      }
    }
    return frame.centered(map, center_);
  }

  double factor(double value) const {
    if (!angles_.given()) return value;
    if (!(std::abs(value) <= 90))
      fail_argument("expected `angles` between -90 and 90, got {}", value);
    return std::tan(value * kRadiansPerDegree);
  }

  Numbers factors_{
      this, "shear",
      "How much of each other coordinate is added to one: (xy, yx), or (xy, xz, yx, yz, zx, zy)."};
  Numbers angles_{this, "angles", "The same as the angles, in degrees, whose tangents they are."};
  Numbers center_{this, "center", kCenterDoc};
};

class BoxToBox : public TransformOperator {
  std::optional<AffineMap> own_map(const TransformFrame& frame) const override {
    const std::array arguments{&from_start_, &from_end_, &to_start_, &to_end_};
    std::array<std::vector<double>, 4> corners;
    int64_t dimensions = frame.input_dimensions;
    for (size_t i = 0; i < corners.size(); ++i) {
      corners[i] = frame[*arguments[i]];
      if (corners[i].empty()) corners[i].push_back(static_cast<double>(i % 2));
      dimensions = std::max(dimensions, std::ssize(corners[i]));
    }
    AffineMap map(dimensions);
    for (size_t i = 0; i < corners.size(); ++i) {
      corners[i] = one_for_each_axis(std::move(corners[i]), dimensions, arguments[i]->name());
    }
    auto& [from_start, from_end, to_start, to_end] = corners;
    for (int i = 0; i < dimensions; ++i) {
      if (*absolute_ && from_start[i] > from_end[i]) std::swap(from_start[i], from_end[i]);
      if (*absolute_ && to_start[i] > to_end[i]) std::swap(to_start[i], to_end[i]);
      if (from_start[i] == from_end[i]) {
        fail_argument("expected `from_start` and `from_end` to differ, got {} for both on axis {}",
                      from_start[i], i);
      }
      map.at(i, i) = (to_end[i] - to_start[i]) / (from_end[i] - from_start[i]);
      map.shift(i) = to_start[i] - map.at(i, i) * from_start[i];
    }
    return map;
  }

  Numbers from_start_{this,
                      "from_start",
                      {0.0},
                      "A corner of the first box: one number, or one for each coordinate."};
  Numbers from_end_{this, "from_end", {1.0}, "Its opposite corner."};
  Numbers to_start_{this, "to_start", {0.0}, "Where `from_start` goes."};
  Numbers to_end_{this, "to_end", {1.0}, "Where `from_end` goes."};
  Arg<bool> absolute_{this, "absolute", false,
                      "Whether a start beyond its end swaps with it, so that nothing is mirrored."};
};

FEEDLINE_OPERATOR(Combine, Schema("transforms.combine",
                                  R"(Joins affine transforms into one that applies them in order.

Each is a matrix of shape (n, n + 1), or one for each frame.)")
                               .inputs(2, 99)
                               .cpu()
                               .computed());
FEEDLINE_OPERATOR(Translation,
                  transform_schema("transforms.translation", "Makes a transform that shifts."));
FEEDLINE_OPERATOR(Scale, transform_schema("transforms.scale", "Makes a transform that scales."));
FEEDLINE_OPERATOR(Rotation,
                  transform_schema("transforms.rotation", "Makes a transform that rotates."));
FEEDLINE_OPERATOR(Shear, transform_schema("transforms.shear", "Makes a transform that shears."));
FEEDLINE_OPERATOR(BoxToBox, transform_schema("transforms.crop",
                                             "Makes a transform that maps one box onto another."));

}  // namespace
}  // namespace feedline
