#include "core/fail.h"
#include "ops/warp/warp_operator.h"

namespace feedline {
namespace {

struct MapShape {
  int64_t frames = 1;
  warp::Extents size;
};

// A map is HW or HW1. It may have frames if it says so, or has no layout and goes with a sequence.
MapShape shape_of_map(const Tensor& map, const Layout& images) {
  if (map.dtype != DType::float32) {
    fail_argument("expected maps of float32, got {}", to_string(map.dtype));
  }
  const int rank = map.shape.rank();
  const bool has_frames =
      map.layout.empty() ? images.find('F') >= 0 && (rank == 4 || (rank == 3 && map.shape[2] != 1))
                         : map.layout[0] == 'F';
  const int first = has_frames ? 1 : 0;
  if ((rank != first + 2 && (rank != first + 3 || map.shape[rank - 1] != 1)) ||
      std::max(map.shape[first], map.shape[first + 1]) > kMaxResizeExtent) {
    fail_argument("expected maps with one value for each pixel, got shape {}",
                  to_string(map.shape));
  }
  return {has_frames ? map.shape[0] : 1,
          {static_cast<int>(map.shape[first + 1]), static_cast<int>(map.shape[first])}};
}

class Remap final : public WarpOperator {
 public:
  void configure(const NodeSetup&) override {
    is_linear_warp(interp_);
    if (*origin_ != "corner" && *origin_ != "center") {
      fail_argument(R"(expected `pixel_origin` to be "corner" or "center", got "{}")", *origin_);
    }
  }

 private:
  Canvas canvas(const SampleContext& sample, const Planes& shape) const override {
    const Layout& layout = shape.layout();
    shape.require_images();
    const MapShape xs = shape_of_map(sample.input(1), layout);
    const MapShape ys = shape_of_map(sample.input(2), layout);
    if (xs.size.width != ys.size.width || xs.size.height != ys.size.height) {
      fail_argument("expected maps of one size, got shapes {} and {}",
                    to_string(sample.input(1).shape), to_string(sample.input(2).shape));
    }
    for (const int64_t frames : {xs.frames, ys.frames}) {
      if (frames != 1 && frames != shape.frames()) {
        fail_argument("expected a map for each of {} frames, got {}", shape.frames(), frames);
      }
    }
    return {xs.size, sample.input().dtype, is_linear_warp(interp_), 0.F};
  }

  warp::CoordinateMap map(const SampleContext&, const Planes&, const warp::Extents& size,
                          int64_t) const override {
    return warp::TableMap{.width = size.width, .offset = *origin_ == "center" ? 0.5F : 0.F};
  }

  void bind(const SampleContext& sample, int64_t frame, warp::Job& job) const override {
    const int64_t pixels = job.size.pixels();
    const auto at_frame = [&](const Tensor& map) {
      return map.as<const float>() + (map.shape.volume() == pixels ? 0 : frame * pixels);
    };
    auto& table = std::get<warp::TableMap>(job.map);
    table.xs = at_frame(sample.input(1));
    table.ys = at_frame(sample.input(2));
  }

  Arg<InterpType> interp_{this, "interp", InterpType::linear, "INTERP_NN or INTERP_LINEAR."};
  Arg<std::string> origin_{this, "pixel_origin", "corner",
                           "Which point of the first pixel is (0, 0): its outer \"corner\", or its "
                           "\"center\", as in OpenCV."};
};

FEEDLINE_OPERATOR(Remap, Schema("experimental.remap",
                                R"(Takes each pixel from the position that two maps give.

The inputs are the images, and float32 maps of x and of y, which set the output's size. A sequence
has one pair of maps, or a pair for each frame. All that lies outside the image is 0.)")
                             .cpu()
                             .gpu()
                             .inputs(3, 3));

}  // namespace
}  // namespace feedline
