// Coordinate maps. Each says where in the input an output pixel comes from. Positions are
// continuous: pixel `i` covers [i, i + 1). All maps give the same bits on every device.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <variant>

#include "feedline/random.h"

namespace feedline::warp {

struct Point {
  float x = 0, y = 0, z = 0;
};

struct AffineMap {
  /// Multiplies (x, y, z, 1).
  float rows[3][4] = {};

  FEEDLINE_HD Point operator()(int x, int y, int z) const {
    const float cx = x + 0.5F, cy = y + 0.5F, cz = z + 0.5F;
    const auto apply = [&](const float* row) {
      return row[0] * cx + (row[1] * cy + (row[2] * cz + row[3]));
    };
    return {apply(rows[0]), apply(rows[1]), apply(rows[2])};
  }
};

/// The sine of an angle in whole turns, within 1e-9. The libraries' sines differ between devices.
FEEDLINE_HD double sine_of_turns(double turns) {
  constexpr double kWholeNumbersOnly = 0x1.8p52;  // Adding it rounds.
  const double centred = turns - (turns + kWholeNumbersOnly - kWholeNumbersOnly);
  const double folded = std::copysign(0.25 - std::abs(0.25 - std::abs(centred)), centred);
  const double x = folded * (2 * std::numbers::pi);
  double series = 1;
  for (int n = 12; n > 0; n -= 2) series = 1 - x * x * (1. / (n * (n + 1))) * series;
  return x * series;
}

struct WaterMap {
  struct Wave {
    float amplitude = 0, frequency = 0, phase = 0;

    FEEDLINE_HD float at(int position, double extra_turns) const {
      const double turns = (frequency * position + phase) * (std::numbers::inv_pi / 2);
      return amplitude * static_cast<float>(sine_of_turns(turns + extra_turns));
    }
  };
  Wave sideways, upwards;

  FEEDLINE_HD Point operator()(int x, int y, int) const {
    return {x + sideways.at(y, 0), y + upwards.at(x, 0.25)};
  }
};

struct SphereMap {
  float centre_x = 0, centre_y = 0, radius = 1;

  FEEDLINE_HD Point operator()(int x, int y, int) const {
    const float dx = x + 0.5F - centre_x, dy = y + 0.5F - centre_y;
    const float scale = std::sqrt(dx * dx + dy * dy) / radius;
    return {centre_x + scale * dx, centre_y + scale * dy};
  }
};

struct JitterMap {
  RandomStream random;
  int width = 0, height = 0;
  int choices = 1;  ///< Of the offset along each axis.

  FEEDLINE_HD Point operator()(int x, int y, int) const {
    const uint64_t bits = random.bits_at(int64_t{y} * width + x);
    const auto move = [&](int position, uint64_t word, int extent) {
      const int moved = position + static_cast<int>(word * choices >> 32) - choices / 2;
      return static_cast<float>(std::clamp(moved, 0, extent));
    };
    return {move(x, bits >> 32, width), move(y, bits & 0xffffffffU, height)};
  }
};

struct TableMap {
  const float* xs = nullptr;
  const float* ys = nullptr;
  int width = 0;
  float offset = 0;

  FEEDLINE_HD Point operator()(int x, int y, int) const {
    const int64_t at = int64_t{y} * width + x;
    return {xs[at] + offset, ys[at] + offset};
  }
};

/// Chosen at run time, so that a new map does not compile the samplers again.
using CoordinateMap = std::variant<AffineMap, WaterMap, SphereMap, JitterMap, TableMap>;

/// `std::visit` can throw, so it does not compile for the GPU.
template <size_t kFirst = 0>
FEEDLINE_HD Point map_pixel(const CoordinateMap& map, int x, int y, int z) {
  if constexpr (kFirst == std::variant_size_v<CoordinateMap>) {
    return {};
  } else {
    const auto* held = std::get_if<kFirst>(&map);
    return held != nullptr ? (*held)(x, y, z) : map_pixel<kFirst + 1>(map, x, y, z);
  }
}

}  // namespace feedline::warp
