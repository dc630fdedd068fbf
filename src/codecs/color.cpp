#include "codecs/color.h"

#include <cstring>
#include <utility>

namespace feedline {

void convert_channels(const uint8_t* in, int in_channels, size_t count, uint8_t* out,
                      int out_channels) {
  if (in_channels == out_channels) {
    std::memcpy(out, in, count * in_channels);
  } else if (in_channels == 1) {
    for (size_t i = 0; i < count; ++i) std::memset(out + 3 * i, in[i], 3);
  } else if (out_channels == 1) {
    for (size_t i = 0; i < count; ++i, in += in_channels) out[i] = luma_of(in[0], in[1], in[2]);
  } else {
    for (size_t i = 0; i < count; ++i) std::memcpy(out + 3 * i, in + 4 * i, 3);
  }
}

void rgb_to_bgr(uint8_t* pixels, size_t count) {
  for (size_t i = 0; i < count; ++i, pixels += 3) std::swap(pixels[0], pixels[2]);
}

void rgb_to_studio_ycbcr(uint8_t* pixels, size_t count) {
  for (size_t i = 0; i < count; ++i, pixels += 3) {
    const YCbCr color = studio_ycbcr_of(pixels[0], pixels[1], pixels[2]);
    pixels[0] = color.y;
    pixels[1] = color.cb;
    pixels[2] = color.cr;
  }
}

void inverted_cmyk_to_rgb(uint8_t* pixels, size_t count) {
  for (size_t i = 0; i < count; ++i, pixels += 4) {
    const int paper = pixels[3];
    for (int c = 0; c < 3; ++c) pixels[c] = (pixels[c] * paper + 127) / 255;
  }
}

}  // namespace feedline
