// A turn of the hue through Pillow's 8-bit HSV, in integers that give its results for all colours.
#pragma once

#include <cstdint>

#include "core/unroll.h"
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
  constexpr int kWords[] = {~1, 0, 0x11000000, 0x111, 0x222aaaaa, 0x23232222, 0x22222};
  int bits = 0;
  FEEDLINE_UNROLL
  for (int word = 0; word < 7; ++word) bits |= pick(hue >> 5 == word, kWords[word], 0);
  return bits >> (hue & 31) & 1;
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
    int arc = pick(green == value, 2 * chroma + blue - red, 4 * chroma + red - green);
    arc = pick(red == value, green - blue, arc);
    arc += pick(arc < 0, 6 * chroma, 0);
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
