// Arithmetic on 8-bit levels. A GPU's conversion instructions have an eighth of the rate of its
// additions, so these go through the float 2^23, whose low bits count in ones.
#pragma once

#include <bit>
#include <cstdint>

#include "core/convert.h"
#include "feedline/host_device.h"

namespace feedline::pixel {

inline constexpr int kLevels = 256;

/// Pillow's, with the weights 19595, 38470 and 7471 out of 65536.
FEEDLINE_HD constexpr int luma_of(int red, int green, int blue) {
#ifdef __CUDA_ARCH__
  return (19595 * red + 38470 * green + 7471 * blue + 32768) >> 16;
#else
  // With the weights' bytes apart, the sums fit in the 16-bit lanes of a vector.
  const auto high = static_cast<uint16_t>(76 * red + 150 * green + 29 * blue);
  const auto low = static_cast<uint16_t>(139 * red + 70 * green + 47 * blue);
  return static_cast<uint16_t>(high + (low >> 8) + 128) >> 8;
#endif
}

/// `condition ? a : b`, in a form that compilers do not turn into a branch, which would keep them
/// from vectorizing.
FEEDLINE_HD constexpr int pick(bool condition, int a, int b) {
#ifdef __CUDA_ARCH__
  return condition ? a : b;
#else
  const int mask = -static_cast<int>(condition);
  return (a & mask) | (b & ~mask);
#endif
}

FEEDLINE_HD constexpr int lesser(int a, int b) { return a < b ? a : b; }
FEEDLINE_HD constexpr int greater(int a, int b) { return a > b ? a : b; }
FEEDLINE_HD constexpr int clamp_level(int value) { return lesser(greater(value, 0), 255); }

FEEDLINE_HD float level_to_float(int level) {
#ifdef __CUDA_ARCH__
  return __int_as_float(0x4b000000 | level) - 0x1p23F;
#else
  return static_cast<float>(level);
#endif
}

/// Clamps to 0..255 and drops the fraction; NaN gives 0. Only the result's low byte has meaning.
FEEDLINE_HD int truncate_to_level(float value) {
#ifdef __CUDA_ARCH__
  return __float_as_int(__fadd_rz(fminf(fmaxf(value, 0), 255), 0x1p23F));
#else
  // Positive floats are in the order of their bits.
  const int positive = pick(value > 0, std::bit_cast<int>(value), 0);
  return static_cast<int>(std::bit_cast<float>(lesser(positive, std::bit_cast<int>(255.0F))));
#endif
}

/// As `convert<uint8_t>`. Only the result's low byte has meaning.
FEEDLINE_HD int round_to_level(float value) { return truncate_to_level(value + kBelowHalf<float>); }

/// Pillow's blend: `base` at a factor of 0, `level` at 1, and further on above that.
FEEDLINE_HD int blend_levels(int base, int level, float factor) {
  const float from = level_to_float(base);
  return truncate_to_level(from + factor * (level_to_float(level) - from));
}

}  // namespace feedline::pixel
