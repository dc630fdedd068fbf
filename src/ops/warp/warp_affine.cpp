#include "core/fail.h"
#include "ops/warp/affine_matrix.h"
#include "ops/warp/warp_operator.h"

namespace feedline {
namespace {

class WarpAffine final : public ReshapingWarp {
 public:
  void configure(const NodeSetup& setup) override {
    ReshapingWarp::configure(setup);
    const bool has_argument = matrix_.varies() || !matrix_.constant().empty();
    if (has_argument == (setup.input_count == 2)) {
      fail_argument("expected either `matrix` or a second input, got {}",
                    has_argument ? "both" : "neither");
    }
  }

 private:
  warp::CoordinateMap map(const SampleContext& sample, const Planes& shape, const warp::Extents&,
                          int64_t frame) const override {
    const std::vector<double> values = sample.input_count() == 2
                                           ? input_at_frame(sample.input(1), frame, shape.frames())
                                           : matrix_.at_frame(sample, frame, shape.frames());
    const AffineMatrix matrix = AffineMatrix::read(values, shape.is_volume());
    return (*inverse_map_ ? matrix : matrix.inverse()).to_map();
  }

  static std::vector<double> input_at_frame(Tensor matrices, int64_t frame, int64_t frames) {
    if (matrices.layout.view().starts_with('F') && matrices.shape[0] != 1) {
      if (matrices.shape[0] != frames) {
        fail_argument("expected a matrix for each of {} frames, got {}", frames, matrices.shape[0]);
      }
      matrices.shape[0] = 1;
      matrices.data += matrices.bytes() * frame;
    }
    return read_tensor<std::vector<double>>(matrices, "matrix");
  }

  SampleArg<std::vector<double>> matrix_{
      this, "matrix", std::vector<double>{},
      "2 by 3 values for images, or 3 by 4 for volumes, row by row. May vary for each frame."};
  Arg<bool> inverse_map_{this, "inverse_map", true,
                         "Whether the matrix takes output positions to input positions. If not, it "
                         "is inverted first."};
};

FEEDLINE_OPERATOR(WarpAffine,
                  Schema("warp_affine", R"(Applies an affine transform to images or volumes.

The matrix multiplies (x, y, 1) or (x, y, z, 1), where (0, 0) is the outer corner of the first pixel.
It is given as `matrix` or as a second input. A position that is NaN counts as outside the input.)")
                      .cpu()
                      .gpu()
                      .inputs(1, 2, {InputUse::data, InputUse::parameter}));

}  // namespace
}  // namespace feedline
