#pragma once

#include <array>
#include <span>

#include "kernels/warp/maps.h"

namespace feedline {

/// An affine transform of (x, y, z), in double precision. That of an image leaves z alone.
struct AffineMatrix {
  std::array<std::array<double, 4>, 3> rows{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

  /// From the user's 2 by 3 or 3 by 4 values, row by row. Throws if their number is wrong.
  static AffineMatrix read(std::span<const double> values, bool is_volume);
  /// Throws if there is none.
  AffineMatrix inverse() const;
  warp::AffineMap to_map() const;
};

}  // namespace feedline
