#include <numbers>

#include "ops/warp/warp_operator.h"

namespace feedline {
namespace {

class Water final : public DisplacingWarp {
  static constexpr double kTurn = 2 * std::numbers::pi;

  warp::CoordinateMap displacement(const SampleContext&, const warp::Extents&) const override {
    return warp::WaterMap{{*ampl_x_, *freq_x_, *phase_x_}, {*ampl_y_, *freq_y_, *phase_y_}};
  }

  Arg<float> ampl_x_{this, "ampl_x", 10, "How far rows move sideways, in pixels."};
  Arg<float> ampl_y_{this, "ampl_y", 10, "How far columns move up and down, in pixels."};
  Arg<float> freq_x_{this, "freq_x", kTurn / 128, "Of the sideways wave, in radians for each row."};
  Arg<float> freq_y_{this, "freq_y", kTurn / 128, "Of the other wave, in radians for each column."};
  Arg<float> phase_x_{this, "phase_x", 0, "Of the sideways wave, in radians."};
  Arg<float> phase_y_{this, "phase_y", 0, "Of the other wave, in radians."};
};

FEEDLINE_OPERATOR(Water, Schema("water", R"(Ripples images, as if they were seen through water.

Pixel (x, y) comes from x + ampl_x sin(freq_x y + phase_x), y + ampl_y cos(freq_y x + phase_y).)")
                             .cpu()
                             .gpu());

}  // namespace
}  // namespace feedline
