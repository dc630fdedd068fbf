#include "kernels/pixel/grid_mask.h"

#include "core/fail.h"
#include "ops/color/frame_operator.h"

namespace feedline {
namespace {

constexpr const char* kGridDoc =
    R"(Sets the squares of a grid to zero, as in the GridMask augmentation.

Each slice of a volume gets the same grid.)";

class GridMask : public FrameOperator<pixel::Grid, pixel::GridMaskJob, pixel::run_grid_mask,
                                      pixel::launch_grid_masks> {
  TensorDesc output_for(const SampleContext& sample, const FrameShape&) const override {
    return sample.input();
  }

  pixel::Grid settings_for(const SampleFrame& frame) const override {
    const auto tile = static_cast<float>(frame(tile_));
    if (tile <= 0) fail_argument("expected a positive `tile`, got {}", tile);
    const float angle = frame(angle_);
    return {std::cos(angle) / tile, std::sin(angle) / tile, frame(shift_x_) / tile,
            frame(shift_y_) / tile, frame(ratio_)};
  }

  void add_jobs(const SampleFrame& frame, const pixel::Grid& grid,
                std::vector<pixel::GridMaskJob>& jobs) const override {
    const FrameShape& shape = frame.shape;
    const Tensor& input = frame.sample.input();
    const int size = size_of(input.dtype);
    frame.for_each_slice([&](int64_t offset) {
      jobs.push_back({input.data + offset * size, frame.sample.output().data + offset * size,
                      shape.height, shape.width, int64_t{shape.plane_channels()} * size, grid});
    });
  }

  SampleArg<int> tile_{this, "tile", 100, "The grid's period, in pixels."};
  SampleArg<float> ratio_{this, "ratio", 0.5, "A square's side, as a share of `tile`."};
  SampleArg<float> angle_{this, "angle", 0,
                          "The grid's turn about the top left corner, in radians."};
  SampleArg<float> shift_x_{this, "shift_x", 0, "Moves the grid along its rows, in pixels."};
  SampleArg<float> shift_y_{this, "shift_y", 0, "Moves the grid along its columns, in pixels."};
};

FEEDLINE_OPERATOR(GridMask, Schema("grid_mask", kGridDoc).cpu().gpu());

}  // namespace
}  // namespace feedline
