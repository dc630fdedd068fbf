// From the colour model of a file's pixels to the one that the user asked for.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "feedline/types.h"

namespace feedline {

enum class ColorModel : int8_t { gray, indexed, rgb, bgr, cmyk };

struct Palette {
  /// Opaque black, which is also the colour of an entry that a file lacks.
  Palette() { colors.fill({0, 0, 0, 255}); }
  /// Evenly spaced from black to white.
  static Palette gray_ramp(int count);

  std::array<std::array<uint8_t, 4>, 256> colors;  ///< RGBA.
};

/// How a file's pixels lie in a row.
struct PixelLayout {
  ColorModel model = ColorModel::gray;
  int channels = 1;  ///< The model's own, then alpha if the image has it, then any others.
  /// 1, 2 or 4, packed from the high bit down; or the size of `ImageInfo::dtype`, and aligned to it
  /// unless `big_endian`; or 8 where that is what the canvas makes of 16.
  int bits = 8;
  bool big_endian = false;  ///< Only with 16 bits.
  bool inverted = false;    ///< Zero is white. Only for grey of up to 8 bits.
  const Palette* palette = nullptr;
};

struct Recoloring {
  ColorModel model = ColorModel::gray;
  int in_channels = 1;
  const Palette* palette = nullptr;
  DType dtype = DType::uint8;  ///< Of both sides.
  ImageType type = ImageType::rgb;
  int out_channels = 3;  ///< One more than the type's own asks for alpha.
};

void recolor(const Recoloring& how, const uint8_t* in, size_t count, uint8_t* out);

/// The value of white: an integer type's largest, or 1.
double full_scale(DType dtype);

}  // namespace feedline
