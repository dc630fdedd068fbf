// Functions made of basic operations alone, so that all devices give the same bits and compilers
// can vectorize them. They are good to a few units in the last place.
#pragma once

#include <cmath>
#include <initializer_list>
#include <limits>

#include "core/unroll.h"
#include "kernels/copy/unit.h"

namespace feedline {

/// For a positive normal number.
template <class Real>
FEEDLINE_HD Real portable_log(Real x) {
  using Bits = std::make_signed_t<copy::BitsOf<Real>>;
  constexpr int kFractionBits = std::numeric_limits<Real>::digits - 1;
  const auto bits = copy::same_bits<Bits>(x);
  const Bits exponent = (bits - copy::same_bits<Bits>(Real(0.7071067811865476))) >> kFractionBits;
  const auto fraction = copy::same_bits<Real>(bits - (exponent << kFractionBits));
  // The logarithm is twice the inverse hyperbolic tangent of this.
  const Real ratio = (fraction - 1) / (fraction + 1);
  constexpr int kLastOrder = sizeof(Real) == 4 ? 9 : 21;
  Real series = Real{2} / kLastOrder;
  FEEDLINE_UNROLL
  for (int order = kLastOrder - 2; order > 0; order -= 2) {
    series = series * (ratio * ratio) + Real{2} / static_cast<Real>(order);
  }
  return series * ratio + static_cast<Real>(exponent) * Real(0.6931471805599453);
}

/// e to the power of -x, for x from 0 to 80.
FEEDLINE_HD float portable_decay(float x) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative.
  const auto halvings = static_cast<int>(x * 1.442695F + 0.5F);
  const auto whole = static_cast<float>(halvings);
  const float rest = whole * 0.693359375F - x - whole * 2.1219444e-4F;
  float series = 1.0F / 720;
  for (const float term : {1.0F / 120, 1.0F / 24, 1.0F / 6, 0.5F, 1.0F, 1.0F}) {
    series = series * rest + term;
  }
  return series * copy::same_bits<float>((127 - halvings) << 23);
}

struct NormalPair {
  float first, second;
};

/// Two independent standard normal numbers, by Box and Muller's method. They reach 6.5.
FEEDLINE_HD NormalPair normal_pair(uint32_t radius_bits, uint32_t angle_bits) {
  const float unit = static_cast<float>(static_cast<int32_t>(radius_bits >> 1 | 1)) * 0x1p-31F;
  const float radius = std::sqrt(-2 * portable_log(unit));
  // A quarter of the circle, which the two lowest bits move to any of the four.
  const float angle =
      static_cast<float>(static_cast<int32_t>(angle_bits)) * (0.7853982F * 0x1p-31F);
  const float square = angle * angle;
  const float sine =
      angle * (1 + square * (-1.0F / 6 + square * (1.0F / 120 - square * (1.0F / 5040))));
  const float cosine =
      1 +
      square * (-0.5F + square * (1.0F / 24 + square * (-1.0F / 720 + square * (1.0F / 40320))));
  const float along =
      copy::same_bits<float>(copy::same_bits<uint32_t>(radius * cosine) ^ angle_bits << 31);
  const float across = radius * sine;
  const bool swaps = (angle_bits & 2) != 0;
  return {swaps ? across : along, swaps ? along : across};
}

}  // namespace feedline
