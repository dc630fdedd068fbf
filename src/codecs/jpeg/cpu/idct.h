// Dequantizing and the inverse DCT, one block in each 128 bits of a vector.
#pragma once

#include <cstddef>
#include <cstdint>

#include "codecs/jpeg/arithmetic.h"

namespace feedline::jpeg::cpu {

inline constexpr int kBlockSize = 64;
/// The most blocks that are transformed at once.
inline constexpr int kIdctGroup = 4;

/// Where the k-th coefficient of the stream is kept. Both passes multiply pairs of inputs, (0, 4),
/// (2, 6), (1, 3) and (5, 7), so rows are stored interleaved in those pairs, and columns in that
/// order, which leaves them paired after the first pass.
constexpr int idct_position(int k) {
  constexpr int kRank[8] = {0, 4, 2, 5, 1, 6, 3, 7};
  const int row = kRank[natural_index(k) / 8];
  const int column = kRank[natural_index(k) % 8];
  return row / 2 * 16 + column * 2 + row % 2;
}

/// Whether this CPU can run `inverse_dct` and the functions of rows.h.
bool has_vector_kernels();

/// Writes `count` blocks side by side and zeroes their coefficients. It works in whole groups, so
/// `blocks` must go on with pointers to zeros and each row needs room for those. Returns false if
/// the values are so large, as in no sound file, that libjpeg-turbo's 16-bit sums might wrap.
bool inverse_dct(int16_t* const* blocks, int count, const int16_t* quantization, uint8_t* samples,
                 size_t stride);

}  // namespace feedline::jpeg::cpu
