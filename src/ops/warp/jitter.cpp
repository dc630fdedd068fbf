#include "core/fail.h"
#include "ops/warp/warp_operator.h"

namespace feedline {
namespace {

class Jitter final : public DisplacingWarp {
 public:
  void configure(const NodeSetup& setup) override {
    DisplacingWarp::configure(setup);
    if (*degree_ < 1) fail_argument("expected `nDegree` of 1 or more, got {}", *degree_);
  }

 private:
  warp::CoordinateMap displacement(const SampleContext& sample,
                                   const warp::Extents& size) const override {
    return warp::JitterMap{sample.random(), size.width, size.height, *degree_};
  }

  Arg<int> degree_{this, "nDegree", 2,
                   "How many offsets there are along each axis. The lowest is -(nDegree // 2)."};
};

FEEDLINE_OPERATOR(Jitter, Schema("jitter", R"(Replaces each pixel with a random neighbour.

All channels and frames of a sample share the draws.)")
                              .cpu()
                              .gpu()
                              .random());

}  // namespace
}  // namespace feedline
