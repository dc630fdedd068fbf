// Encoded images to pixels, on the CPU. Formats are recognized by content. Every function throws
// `ErrorKind::bad_data`, with the cause, where Pillow would fail.
//
//   rgb, bgr  Pillow's convert("RGB"): no gamma, alpha dropped, the high byte of 16-bit samples.
//   gray      The luma plane of a grey or YCbCr JPEG, as in DALI and Pillow's draft("L"). For every
//             other image, Pillow's convert("L"): `luma_of` in color.h.
//   ycbcr     Studio-range BT.601 of the RGB pixels, as in DALI: `studio_ycbcr_of` in color.h.
//   any       As in DALI: gray for grey images (with alpha too), RGBA for an RGBA PNG, else rgb.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/window.h"
#include "feedline/types.h"

namespace feedline {

using Bytes = std::span<const uint8_t>;

enum class ImageFormat : int8_t { jpeg, png };

struct ImageInfo {
  ImageFormat format = ImageFormat::jpeg;
  int width = 0;
  int height = 0;
  int channels = 0;  ///< What `ImageType::any` decodes to.
};

/// Reads headers only, and allocates nothing in proportion to the size that they claim.
ImageInfo probe_image(Bytes encoded);

inline int decoded_channels(const ImageInfo& info, ImageType type) {
  if (type == ImageType::any) return info.channels;
  return type == ImageType::gray ? 1 : 3;
}

/// Writes the pixels of `window`, which lies inside the image, as dense interleaved rows. They
/// equal the same part of a whole decode, and a file that fails whole fails for every window.
void decode_image(Bytes encoded, const ImageInfo& info, Window window, ImageType type,
                  uint8_t* pixels);

}  // namespace feedline
