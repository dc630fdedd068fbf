#pragma once

#include <cstdint>

#include "codecs/jpeg/arithmetic.h"

namespace feedline::jpeg::cpu {

inline constexpr int kBlockSize = 64;

/// Where the k-th coefficient of the stream is kept. Both passes of the IDCT multiply pairs of
/// inputs, (0, 4), (2, 6), (1, 3) and (5, 7), so rows are stored interleaved in those pairs, and
/// columns in that order, which leaves them paired after the first pass.
constexpr int idct_position(int k) {
  constexpr int kRank[8] = {0, 4, 2, 5, 1, 6, 3, 7};
  const int row = kRank[natural_index(k) / 8];
  const int column = kRank[natural_index(k) % 8];
  return row / 2 * 16 + column * 2 + row % 2;
}

/// A block on its way from the stream to the IDCT.
struct alignas(32) Block {
  /// Zero between uses. The last takes the stores that mean nothing.
  int16_t coefficients[kBlockSize + 1] = {};
  uint32_t cursor = 0;  ///< Where `CoefficientReader` starts on its AC coefficients.
};

}  // namespace feedline::jpeg::cpu
