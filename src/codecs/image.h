// Encoded images to pixels, on the CPU. Formats are recognized by content. Every function throws
// `ErrorKind::bad_data`, with the cause, where Pillow would fail. docs/images.md has the rules.
//
//   rgb, bgr  Pillow's convert("RGB"): no gamma, alpha dropped, the high byte of 16-bit samples.
//   gray      The luma plane of a grey or YCbCr JPEG, as in DALI and Pillow's draft("L"). For every
//             other image, Pillow's convert("L"): `luma_of` in color.h.
//   ycbcr     Studio-range BT.601 of the RGB pixels, as in DALI: `studio_ycbcr_of` in color.h.
//   any       The channels that the file stores, except that a palette or a CMYK JPEG gives rgb.
#pragma once

#include <cstdint>
#include <span>

#include "codecs/orientation.h"
#include "core/window.h"
#include "feedline/types.h"

namespace feedline {

using Bytes = std::span<const uint8_t>;

enum class ImageFormat : int8_t { jpeg, png, webp, bmp, gif, pnm, tiff, jpeg2000, avif };

enum class Transparency : int8_t {
  none,
  channel,  ///< The last of `ImageInfo::channels`.
  keyed,    ///< By palette entries, or by one colour.
};

struct ImageInfo {
  ImageFormat format = ImageFormat::jpeg;
  int width = 0;  ///< As stored, before any `Orientation`.
  int height = 0;
  int channels = 0;            ///< What `ImageType::any` decodes to.
  DType dtype = DType::uint8;  ///< The smallest that holds the samples.
  Transparency transparency = Transparency::none;
  bool has_palette = false;

  bool is_gray() const { return channels - (transparency == Transparency::channel) == 1; }
};

struct DecodeOptions {
  ImageType type = ImageType::rgb;
  bool wide = false;   ///< Gives uint16 samples whole, and not their high bytes.
  bool alpha = false;  ///< Appends the file's transparency, if it has any.
  /// Gives a palette's indices, or a grey image's values. Needs `ImageType::gray` and no `alpha`.
  bool indices = false;
  bool allow_truncated = false;
};

/// Reads headers only, and allocates nothing in proportion to the size that they claim.
ImageInfo probe_image(Bytes encoded);

/// How to turn the pixels. Without `adjust` that is not at all, except, as in Pillow, for TIFF.
Orientation find_orientation(Bytes encoded, const ImageInfo& info, bool adjust);

inline int decoded_channels(const ImageInfo& info, const DecodeOptions& options) {
  if (options.type == ImageType::any) {
    return info.channels + (options.alpha && info.transparency == Transparency::keyed);
  }
  return (options.type == ImageType::gray ? 1 : 3) +
         (options.alpha && info.transparency != Transparency::none);
}

inline DType decoded_dtype(const ImageInfo& info, const DecodeOptions& options) {
  return info.dtype == DType::uint16 && !options.wide ? DType::uint8 : info.dtype;
}

/// Writes the pixels of `window`, which lies inside the image, as dense interleaved rows. They
/// equal the same part of a whole decode, and a file that fails whole fails for every window.
void decode_image(Bytes encoded, const ImageInfo& info, Window window, const DecodeOptions& options,
                  uint8_t* pixels);

}  // namespace feedline
