#include "ops/warp/warp_operator.h"

namespace feedline {
namespace {

class Sphere final : public DisplacingWarp {
  warp::CoordinateMap displacement(const SampleContext&, const warp::Extents& size) const override {
    const int radius = std::max({size.width, size.height, 2}) / 2;
    return warp::SphereMap{size.width / 2.F, size.height / 2.F, static_cast<float>(radius)};
  }
};

FEEDLINE_OPERATOR(Sphere, Schema("sphere", R"(Makes the middle of each image bulge.

A pixel at distance r from the centre comes from distance r * r / R, where R is half the longer side,
rounded down.)")
                              .cpu()
                              .gpu());

}  // namespace
}  // namespace feedline
