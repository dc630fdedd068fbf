// JPEG files, each by the fastest of our three CPU decoders that takes it.
#include <cstring>
#include <string_view>
#include <vector>

#include "codecs/color.h"
#include "codecs/image_codec.h"
#include "codecs/jpeg/cpu/decoder.h"
#include "codecs/jpeg/header.h"
#include "codecs/jpeg/libjpeg_decoder.h"
#include "codecs/jpeg/progressive/decoder.h"

namespace feedline {
namespace {

using namespace std::string_view_literals;

constexpr uint8_t kMarker = 0xFF, kEndOfImage = 0xD9, kStartOfScan = 0xDA, kMetadata = 0xE1;

// As Pillow does: an end marker makes libjpeg finish the image with flat blocks, and after any
// other fault the remaining rows stay blank.
void salvage(Bytes file, Window window, int channels, uint8_t* pixels) {
  std::vector<uint8_t> ended(file.size() + 2, kMarker);
  std::memcpy(ended.data(), file.data(), file.size());
  ended.back() = kEndOfImage;
  const bool has_inks = jpeg::parse_header(file).component_count == 4;
  std::memset(pixels, has_inks ? 255 : 0, size_t{1} * window.width * window.height * channels);
  jpeg::decode_with_libjpeg(ended, window, channels, pixels, jpeg::OnFault::stop);
}

class JpegCodec final : public ImageCodec {
 public:
  ImageInfo probe(Bytes file) const override {
    const jpeg::Header header = jpeg::parse_header(file);
    if (header.precision != 8) {
      fail_data("expected a JPEG image with 8 bits a sample, got {}", header.precision);
    }
    if (header.color_space == jpeg::ColorSpace::unknown) {
      fail_data("expected a JPEG image with 1, 3 or 4 components, got {}", header.component_count);
    }
    return {ImageFormat::jpeg, header.width, header.height, header.component_count == 1 ? 1 : 3};
  }

  void decode(Bytes file, Canvas& canvas) const override {
    const DecodeOptions& options = canvas.options();
    const Window window = canvas.window();
    const int channels = decoded_channels(canvas.info(), options);
    uint8_t* const pixels = canvas.pixels();
    if (!jpeg::cpu::try_decode(file, window, channels, pixels) &&
        !jpeg::progressive::try_decode(file, window, channels, pixels)) {
      if (options.allow_truncated) {
        salvage(file, window, channels, pixels);
      } else {
        jpeg::decode_with_libjpeg(file, window, channels, pixels);
      }
    }
    const size_t count = static_cast<size_t>(window.width) * window.height;
    if (options.type == ImageType::bgr) rgb_to_bgr(pixels, count);
    if (options.type == ImageType::ycbcr) rgb_to_studio_ycbcr(pixels, count);
  }

  Orientation orientation(Bytes file) const override {
    Bytes exif, xmp;
    for (size_t position = 2; position + 4 <= file.size();) {
      const int marker = file[position + 1];
      if (file[position] != kMarker || marker == kMarker || marker == 0) {
        ++position;
        continue;
      }
      const size_t length = big_endian(file.subspan(position + 2, 2));
      if (marker == kStartOfScan || length < 2 || position + 2 + length > file.size()) break;
      const Bytes body = file.subspan(position + 4, length - 2);
      position += 2 + length;
      if (marker != kMetadata) continue;
      if (exif.empty() && as_text(body).starts_with("Exif\0\0"sv)) exif = body;
      if (as_text(body).starts_with("http://ns.adobe.com/xap/1.0/")) xmp = body;
    }
    return orientation_in_metadata(exif, xmp);
  }
};

}  // namespace

const ImageCodec& jpeg_codec() {
  static constexpr JpegCodec kCodec;
  return kCodec;
}

}  // namespace feedline
