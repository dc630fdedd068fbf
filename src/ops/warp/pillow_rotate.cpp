#include <charconv>
#include <cmath>
#include <numbers>

#include "core/fail.h"
#include "ops/warp/pillow_warp.h"

namespace feedline {
namespace {

// Python's `round(value, 15)`, which is exact in decimal.
double to_15_decimals(double value) {
  char text[32];
  const char* end = std::to_chars(text, std::end(text), value, std::chars_format::fixed, 15).ptr;
  std::from_chars(text, end, value);
  return value;
}

std::array<double, 2> read_pair(const SampleArg<std::vector<double>>& argument,
                                const SampleContext& sample, std::array<double, 2> fallback) {
  if (!argument.given()) return fallback;
  const std::vector<double> pair = argument(sample);
  if (pair.size() != 2 || !std::isfinite(pair[0] + pair[1])) {
    fail_argument("expected `{}` to be a finite (x, y), got {}", argument.name(),
                  to_string(Value(pair)));
  }
  return {pair[0], pair[1]};
}

class PillowRotate final : public PillowWarp {
  Geometry geometry(const SampleContext& sample, const Planes& shape) const override {
    double degrees = angle_(sample);
    if (!std::isfinite(degrees)) fail_argument("expected a finite `angle`, got {}", degrees);
    degrees = std::fmod(degrees, 360);
    if (degrees < 0) degrees += 360;
    const double radians = -degrees * (std::numbers::pi / 180);
    const double cosine = to_15_decimals(std::cos(radians)),
                 sine = to_15_decimals(std::sin(radians));

    Geometry result{{cosine, sine, 0, -sine, cosine, 0}, shape.size()};
    warp::Matrix2D& m = result.matrix;
    const auto move_origin = [&](double x, double y) {
      m[2] += m[0] * x + m[1] * y;
      m[5] += m[3] * x + m[4] * y;
    };
    const double width = shape.size().width, height = shape.size().height;
    const auto [centre_x, centre_y] = read_pair(center_, sample, {width / 2, height / 2});
    const auto [shift_x, shift_y] = read_pair(translate_, sample, {0, 0});
    m[2] = centre_x;
    m[5] = centre_y;
    move_origin(-centre_x - shift_x, -centre_y - shift_y);
    if (!*expand_) return result;

    const auto span = [&](const double* row) {
      const auto at = [&](double x, double y) { return row[0] * x + row[1] * y + row[2]; };
      const auto [least, most] =
          std::minmax({at(0, 0), at(width, 0), at(0, height), at(width, height)});
      const double extent = std::ceil(most) - std::floor(least);
      if (!(extent <= kMaxResizeExtent)) {
        fail_argument("expected an output of at most {} pixels across, got {}", kMaxResizeExtent,
                      extent);
      }
      return static_cast<int>(extent);
    };
    // Pillow transposes for a plain quarter turn, which adds no margin.
    const bool transposes =
        !center_.given() && !translate_.given() && (degrees == 90 || degrees == 270);
    result.size = transposes ? warp::Extents{shape.size().height, shape.size().width}
                             : warp::Extents{span(&m[0]), span(&m[3])};
    move_origin(-(result.size.width - width) / 2, -(result.size.height - height) / 2);
    return result;
  }

  SampleArg<double> angle_{this, "angle", required, "In degrees, anticlockwise."};
  Arg<bool> expand_{this, "expand", false, "Whether the output grows to hold the whole image."};
  SampleArg<std::vector<double>> center_{this, "center",
                                         "The (x, y) to turn about. By default, the middle."};
  SampleArg<std::vector<double>> translate_{this, "translate", "An (x, y) to move by afterwards."};
};

FEEDLINE_OPERATOR(PillowRotate,
                  Schema("pillow.rotate", R"(Gives the bytes of Pillow's `Image.rotate`.

See `pillow.affine` for how that differs from `rotate`.)")
                      .cpu()
                      .gpu());

}  // namespace
}  // namespace feedline
