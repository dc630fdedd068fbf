// Conversions between the colour models of decoded pixels.
#pragma once

#include <cstddef>
#include <cstdint>

#include "feedline/host_device.h"
#include "kernels/pixel/bytes.h"

namespace feedline {

using pixel::luma_of;

struct YCbCr {
  int y, cb, cr;
};

/// BT.601 with luma in 16..235 and chroma in 16..240, unlike the full range inside a JPEG file.
FEEDLINE_HD constexpr YCbCr studio_ycbcr_of(int red, int green, int blue) {
  constexpr int kShift = 22;
  constexpr int kHalf = 1 << (kShift - 1);
  return {16 + ((1077048 * red + 2114472 * green + 410647 * blue + kHalf) >> kShift),
          128 + ((-621695 * red - 1220509 * green + 1842204 * blue + kHalf) >> kShift),
          128 + ((1842204 * red - 1542616 * green - 299588 * blue + kHalf) >> kShift)};
}

/// Copies `count` pixels, which have 1 (grey), 3 (RGB) or 4 (RGBA) channels. Alpha is never added.
void convert_channels(const uint8_t* in, int in_channels, size_t count, uint8_t* out,
                      int out_channels);

// These work in place.
void rgb_to_bgr(uint8_t* pixels, size_t count);
void rgb_to_studio_ycbcr(uint8_t* pixels, size_t count);
/// JPEG files store inks inverted. Each pixel keeps its fourth byte.
void inverted_cmyk_to_rgb(uint8_t* pixels, size_t count);

}  // namespace feedline
