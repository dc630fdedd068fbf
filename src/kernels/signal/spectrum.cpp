#include "kernels/signal/spectrum.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/fail.h"
#include "kernels/signal/fft_stages.h"

namespace feedline::dsp {

FftPlan::FftPlan(int points, Device device) : points(points) {
  if (device == Device::cpu) {
    on_cpu = plan_cpu_transform(points);
    return;
  }
  // A pass costs the size times its radix.
  constexpr int64_t kMostProducts = int64_t{1} << 38;
  const FftShape shape(points);
  if (const int radix = std::ranges::max(shape.radices); int64_t{radix} * points > kMostProducts) {
    fail_argument(
        "expected a transform without a huge prime factor on the GPU, got {} points, "
        "with the factor {}; give a round `nfft`",
        points, radix);
  }
  roots.resize(points);
  for (int i = 0; i < points; ++i) {
    const double angle = -2 * std::numbers::pi * i / points;
    roots[i] = {static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle))};
  }
}

}  // namespace feedline::dsp
