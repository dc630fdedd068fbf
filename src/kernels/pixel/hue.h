// A turn of the hue through Pillow's 8-bit HSV, in integers that give its results for all colours.
#pragma once

#include <cstdint>

#include "kernels/pixel/bytes.h"

namespace feedline::pixel {

/// Integer division with a quotient below 256 and a divisor below 512. Vector units have none.
FEEDLINE_HD int small_quotient(int dividend, int divisor) {
  const float nudged = static_cast<float>(dividend) + 0.5F;
#ifdef __CUDA_ARCH__
  return __float_as_int(__fadd_rz(__fdividef(nudged, level_to_float(divisor)), 0x1p23F)) & 255;
#else
  return static_cast<int>(nudged / static_cast<float>(divisor));
#endif
}

/// 1 for the hues which, when a colour has them exactly, Pillow's floats put just below.
FEEDLINE_HD int falls_short(int hue) {
  uint32_t bits = hue < 32 ? 0xfffffffeU : 0;
  bits = hue >= 64 ? 0x11000000U : bits;
  bits = hue >= 96 ? 0x00000111U : bits;
  bits = hue >= 128 ? 0x222aaaaaU : bits;
  bits = hue >= 160 ? 0x23232222U : bits;
  bits = hue >= 192 ? 0x00022222U : bits;
  bits = hue >= 224 ? 0 : bits;
  return static_cast<int>(bits >> (hue & 31)) & 1;
}

struct TurnHue {
  static constexpr int kIn = 3, kOut = 3;
  int turn;  ///< Added to a hue of 0..255, with wrapping.

  FEEDLINE_HD void operator()(const int* in, int* out) const {
    const int red = in[0], green = in[1], blue = in[2];
    const int value = greater(red, greater(green, blue));
    const int chroma = value - lesser(red, lesser(green, blue));
    const int saturation = small_quotient(255 * chroma, greater(value, 1));

    // A whole circle is six times the chroma.
    int arc = green == value ? 2 * chroma + blue - red : 4 * chroma + red - green;
    arc = red == value ? green - blue : arc;
    arc += arc < 0 ? 6 * chroma : 0;
    int hue = small_quotient(85 * arc, greater(2 * chroma, 1));
    hue -= static_cast<int>(hue * 2 * chroma == 85 * arc) & falls_short(hue);

    const int angle = 6 * ((hue + turn) & 255);
    const int losses[3] = {510 - std::abs(angle - 765), std::abs(angle - 510) - 255,
                           std::abs(angle - 1020) - 255};
    for (int c = 0; c < 3; ++c) {
      const auto loss = static_cast<uint32_t>(value * saturation * clamp_level(losses[c]));
      out[c] = value - static_cast<int>((loss + 255 * 255 / 2) / (255 * 255));
    }
  }
};

}  // namespace feedline::pixel
