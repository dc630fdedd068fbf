// What a TIFF file's tags say about its first image.
#pragma once

#include "codecs/image_codec.h"
#include "modules/tiff/tiff_file.h"

namespace feedline::tiff {

struct Directory {
  ImageInfo info;
  ColorModel model = ColorModel::gray;
  int samples = 1;  ///< In a stored pixel.
  int bits = 8;
  bool is_planar = false;
  bool is_inverted = false;
  bool is_premultiplied = false;
  /// Its colours are of a kind, such as subsampled YCbCr or Lab, that libtiff turns to RGBA for us.
  bool needs_conversion = false;
  /// The size of a tile or a strip.
  int64_t block_width = 0;
  int64_t block_height = 0;
};

/// Throws for an image that we do not decode. Sets the file up for reading its blocks.
Directory read_directory(const File& file);

Palette read_palette(const File& file, int bits);

}  // namespace feedline::tiff
