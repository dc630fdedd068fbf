// What each image format provides. Its functions get files that start with its signature.
#pragma once

#include "codecs/bytes.h"
#include "codecs/canvas.h"
#include "codecs/image.h"
#include "core/module.h"

namespace feedline {

class ImageCodec {
 public:
  virtual ImageInfo probe(Bytes file) const = 0;
  /// Reads the whole image, whatever the canvas's window, which is not empty.
  virtual void decode(Bytes file, Canvas& canvas) const = 0;
  /// Damaged metadata counts as none.
  virtual Orientation orientation(Bytes) const { return {}; }

 protected:
  // Trivial, so that threads may still decode while the process exits.
  ~ImageCodec() = default;
};

const ImageCodec& jpeg_codec();
const ImageCodec& png_codec();
const ImageCodec& webp_codec();
const ImageCodec& bmp_codec();
const ImageCodec& gif_codec();
const ImageCodec& pnm_codec();

struct TiffCodec : ImageCodec {
  static constexpr Module kModule{"tiff", "decoding TIFF", "libtiff 4.5 or later", "libtiff-dev"};
};

struct Jpeg2000Codec : ImageCodec {
  static constexpr Module kModule{"jpeg2000", "decoding JPEG 2000", "OpenJPEG 2.5 or later",
                                  "libopenjp2-7-dev"};
};

struct AvifCodec : ImageCodec {
  static constexpr Module kModule{"avif", "decoding AVIF", "libavif 0.11 or later", "libavif-dev"};
};

/// The start of a `probe`'s answer. Throws unless the image has pixels, and its sides fit an int.
ImageInfo image_of_size(ImageFormat format, int64_t width, int64_t height);

}  // namespace feedline
