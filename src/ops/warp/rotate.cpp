#include <cmath>
#include <numbers>

#include "core/fail.h"
#include "ops/warp/affine_matrix.h"
#include "ops/warp/warp_operator.h"

namespace feedline {
namespace {

std::array<int, 3> as_xyz(const warp::Extents& size) {
  return {size.width, size.height, size.depth};
}

class Rotate final : public ReshapingWarp {
  // From the output to the input, about the origin. The angle has the precision of `Real`.
  template <class Real>
  AffineMatrix rotation(const SampleContext& sample, const Planes& shape, int64_t frame) const {
    const double degrees = angle_.at_frame(sample, frame, shape.frames());
    if (!std::isfinite(degrees)) fail_argument("expected a finite `angle`, got {}", degrees);
    const double radians =
        static_cast<Real>(std::fmod(degrees, 360)) * (std::numbers::pi_v<Real> / 180);
    const double sine = std::sin(radians), cosine = std::cos(radians);
    const std::array<double, 3> axis =
        shape.is_volume() ? unit_axis(sample, shape, frame) : std::array{0., 0., -1.};
    AffineMatrix matrix;
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j < 3; ++j) matrix.rows[i][j] = (1 - cosine) * axis[i] * axis[j];
      matrix.rows[i][i] += cosine;
      matrix.rows[i][(i + 1) % 3] += sine * axis[(i + 2) % 3];
      matrix.rows[i][(i + 2) % 3] -= sine * axis[(i + 1) % 3];
    }
    return matrix;
  }

  std::array<double, 3> unit_axis(const SampleContext& sample, const Planes& shape,
                                  int64_t frame) const {
    const std::vector<double> axis = axis_.at_frame(sample, frame, shape.frames());
    const double length = axis.size() == 3 ? std::hypot(axis[0], axis[1], axis[2]) : 0;
    if (!(length > 0 && std::isfinite(length))) {
      fail_argument("expected `axis` to be 3 finite values, not all 0, for a volume, got {}",
                    to_string(Value(axis)));
    }
    return {axis[0] / length, axis[1] / length, axis[2] / length};
  }

  // Holds all frames. Each extent is odd or even like the input's that it mostly runs along, so
  // that small angles do not shift the image by half a pixel and blur it.
  warp::Extents natural_size(const SampleContext& sample, const Planes& shape) const override {
    if (*keep_size_ || sample.input().bytes() == 0) return shape.size();
    constexpr double kSlack = 0.01;
    const std::array<int, 3> input = as_xyz(shape.size());
    std::array<int, 3> size{};
    std::array<int64_t, 3> odd_votes{};
    for (int64_t frame = 0; frame < shape.frames(); ++frame) {
      // In single precision, which settles the tie at 45 degrees as DALI does.
      const auto rows = rotation<float>(sample, shape, frame).rows;
      for (int i = 0; i < 3; ++i) {
        double extent = 0;
        int along = i;
        for (int j = 0; j < 3; ++j) {
          extent += std::abs(rows[j][i]) * input[j];
          if (std::abs(rows[j][i]) > std::abs(rows[along][i])) along = j;
        }
        size[i] = std::max(size[i], static_cast<int>(std::ceil(extent - kSlack)));
        odd_votes[i] += input[along] % 2;
      }
    }
    for (int i = 0; i < 3; ++i)
      size[i] += (size[i] % 2 == 1) != (2 * odd_votes[i] > shape.frames());
    return {size[0], size[1], size[2]};
  }

  warp::CoordinateMap map(const SampleContext& sample, const Planes& shape,
                          const warp::Extents& size, int64_t frame) const override {
    AffineMatrix matrix = rotation<double>(sample, shape, frame);
    const std::array<int, 3> input = as_xyz(shape.size()), output = as_xyz(size);
    for (int i = 0; i < 3; ++i) {
      matrix.rows[i][3] = input[i] / 2.;
      for (int j = 0; j < 3; ++j) matrix.rows[i][3] -= matrix.rows[i][j] * output[j] / 2;
    }
    return matrix.to_map();
  }

  SampleArg<double> angle_{this, "angle", required,
                           "In degrees: anticlockwise for images, and by the right-hand rule for "
                           "volumes. May vary for each frame."};
  SampleArg<std::vector<double>> axis_{
      this, "axis",
      "For volumes only: the (x, y, z) to turn about, of any length. May vary for each frame."};
  Arg<bool> keep_size_{this, "keep_size", false,
                       "Whether the output has the input's size, instead of one that holds all of "
                       "it. `size` overrides both."};
};

FEEDLINE_OPERATOR(Rotate,
                  Schema("rotate", "Turns images or volumes about their centres.").cpu().gpu());

}  // namespace
}  // namespace feedline
