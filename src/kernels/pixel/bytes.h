// Arithmetic on 8-bit levels. A GPU's conversion instructions have an eighth of the rate of its
// additions, so these go through the float 2^23, whose low bits count in ones.
#pragma once

#include "core/convert.h"
#include "feedline/host_device.h"

namespace feedline::pixel {

inline constexpr int kLevels = 256;

FEEDLINE_HD constexpr int luma_of(int red, int green, int blue) {
  return (19595 * red + 38470 * green + 7471 * blue + 32768) >> 16;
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
  const float positive = value > 0 ? value : 0;
  return static_cast<int>(positive < 255 ? positive : 255);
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
