// The vector loops of 8-bit resampling on the CPU. A line is a run of bytes that all take the same
// weight: a row in the vertical pass, and a pixel's column of a transposed strip in the horizontal.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/half.h"

namespace feedline::resample {

/// No target's vectors are longer.
inline constexpr int kMaxVectorBytes = 64;
/// The shortest lines that can be transposed.
inline constexpr int kMinTransposeLength = 16;

/// The weights of two neighbouring taps. Each is `high * 2^16 + low`, so that one half of the
/// products can be made in bytes and the other in 16 bits.
struct WeightPair {
  static constexpr int kLowBits = 16;

  int16_t low[2];
  int8_t high[4];  ///< The pair twice over, which makes a word to broadcast.

  void set(int tap, int32_t weight) {
    low[tap] = static_cast<int16_t>(weight);
    high[tap] = high[tap + 2] = static_cast<int8_t>((weight - low[tap]) >> kLowBits);
  }
};

/// One output line is a weighted sum of `2 * pair_count` consecutive input lines.
struct LineFilter {
  const WeightPair* pairs;
  int pair_count;
  int first_line;
};

/// `ChannelNormalization` for each byte of a row, from any channel on for the length of a vector.
struct NormalizationPattern {
  static constexpr int kLength = kMaxVectorBytes / sizeof(float) + 4;

  float mean[kLength];
  float factor[kLength];
  float shift[kLength];
  int period;
  bool bypass_cache;  ///< Only for rows of whole cache lines, with a period of 1.
};

/// The loops for the best target that the CPU has.
struct LineKernels {
  int vector_bytes;

  /// `to[i * to_stride + line] = from[line_offsets[line] + i]` for `i < length`. `line_count` is a
  /// multiple of `vector_bytes`.
  void (*transpose)(const uint8_t* from, const ptrdiff_t* line_offsets, ptrdiff_t line_count,
                    ptrdiff_t length, uint8_t* to, ptrdiff_t to_stride);

  /// Writes one line for each filter. Lines are dense and aligned, and `length` is a multiple of
  /// `vector_bytes`.
  void (*blend)(const uint8_t* from, const LineFilter* filters, int filter_count, ptrdiff_t length,
                uint8_t* to);

  void (*normalize_to_float)(const uint8_t* from, ptrdiff_t length,
                             const NormalizationPattern& pattern, float* to);
  void (*normalize_to_half)(const uint8_t* from, ptrdiff_t length,
                            const NormalizationPattern& pattern, Half* to);
  void (*normalize_to_bfloat16)(const uint8_t* from, ptrdiff_t length,
                                const NormalizationPattern& pattern, BFloat16* to);
};

LineKernels line_kernels();

}  // namespace feedline::resample
