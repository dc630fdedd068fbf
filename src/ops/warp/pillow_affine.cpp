#include "ops/warp/affine_matrix.h"
#include "ops/warp/pillow_warp.h"

namespace feedline {
namespace {

class PillowAffine final : public PillowWarp {
  Geometry geometry(const SampleContext& sample, const Planes& shape) const override {
    const AffineMatrix given = AffineMatrix::read(matrix_(sample), false);
    const auto [x, y, z] = (*inverse_map_ ? given : given.inverse()).rows;
    return {{x[0], x[1], x[3], y[0], y[1], y[3]},
            size_.given() ? shape.read_size(size_(sample)) : shape.size()};
  }

  SampleArg<std::vector<double>> matrix_{this, "matrix", required,
                                         "2 by 3 values, row by row, which multiply (x, y, 1)."};
  Arg<bool> inverse_map_{this, "inverse_map", true,
                         "Whether the matrix takes output positions to input positions, as "
                         "Pillow's does. If not, it is inverted first."};
  SampleArg<std::vector<float>> size_{this, "size",
                                      "The output's (height, width). By default, the input's."};
};

FEEDLINE_OPERATOR(PillowAffine, Schema("pillow.affine",
                                       R"(Gives the bytes of Pillow's `Image.transform` with AFFINE.

Unlike `warp_affine` it takes only uint8 images, rounds down, and does not blend the border with the
fill. An alpha channel is treated like any other.)")
                                    .cpu()
                                    .gpu());

}  // namespace
}  // namespace feedline
