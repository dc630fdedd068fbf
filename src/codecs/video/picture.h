#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "feedline/memory.h"

namespace feedline::video {

enum class ColorModel : int8_t { ycbcr, grey, rgb };

/// What a picture's samples mean.
struct ColorCoding {
  ColorModel model = ColorModel::ycbcr;
  double red_weight = 0;  ///< In the luma.
  double blue_weight = 0;
  bool is_full_range = false;
  int depth = 8;
};

/// One decoded frame, as the decoder stores it. Samples of more than 8 bits take two bytes.
struct Picture {
  struct Plane {
    const std::byte* data = nullptr;
    int64_t row_stride = 0;
    size_t bytes = 0;  ///< 0 for a plane that is not used.
  };
  /// Where the samples of one of the three channels lie, in bytes.
  struct Channel {
    int plane = 0;
    int offset = 0;
    int step = 0;
  };

  int width = 0;
  int height = 0;
  std::array<Plane, 4> planes;
  std::array<Channel, 3> channels;
  int chroma_shift_x = 0;
  int chroma_shift_y = 0;
  /// How far a sample is from the top of 16 bits.
  int headroom = 8;
  ColorCoding coding;
  /// Set if the planes are on the GPU: the stream that fills them.
  StreamHandle stream = nullptr;
};

}  // namespace feedline::video
