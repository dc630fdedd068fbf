// Where a codec puts its rows. The canvas cuts out the wanted window, and converts from the file's
// layout of pixels to the wanted one, so that no codec knows of either.
#pragma once

#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

#include "codecs/image.h"
#include "codecs/recolor.h"

namespace feedline {

/// The pixels that a row holds: `count` of them, from `first` on, `step` apart. They may overhang
/// the image on either side.
struct Columns {
  int64_t first = 0;
  int64_t step = 1;
  int64_t count = std::numeric_limits<int>::max();

  /// How many lie left of `x`, were there no end to them.
  int64_t before(int64_t x) const { return x <= first ? 0 : (x - first + step - 1) / step; }
};

class Canvas {
 public:
  Canvas(const ImageInfo& info, Window window, const DecodeOptions& options, uint8_t* pixels)
      : info_(info), window_(window), options_(options), pixels_(pixels) {}

  const ImageInfo& info() const { return info_; }
  Window window() const { return window_; }
  const DecodeOptions& options() const { return options_; }
  /// For a codec that makes the window by itself.
  uint8_t* pixels() const { return pixels_; }

  /// Describes the rows that will come. The palette must outlast them.
  void start(const PixelLayout& layout);
  /// Gives every pixel the colour of samples that are zero, or of a palette entry.
  void fill(uint8_t index = 0);
  /// Rows come in any order. Those outside the window are not read.
  void put_row(int64_t y, const uint8_t* row, Columns columns = {});

  /// For a file that lacks some rows. Throws, unless that is allowed: `start` has then filled them.
  void ended_early(std::string_view format, Bytes file) const;

 private:
  const uint8_t* plain_samples(const uint8_t* row, size_t first, size_t count);

  ImageInfo info_;
  Window window_;
  DecodeOptions options_;
  uint8_t* pixels_;
  PixelLayout layout_;
  Recoloring recoloring_;
  size_t pixel_bytes_ = 0;
  std::vector<uint8_t> samples_, spaced_;
};

}  // namespace feedline
