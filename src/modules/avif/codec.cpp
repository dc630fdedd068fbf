// AVIF files, through libavif. Of a sequence, this gives the first frame.
#include <avif/avif.h>

#include <memory>
#include <new>

#include "codecs/image_codec.h"
#include "feedline/memory.h"

namespace feedline::avif {
namespace {

using Decoder = std::unique_ptr<avifDecoder, decltype(&avifDecoderDestroy)>;

void check(avifResult result) {
  if (result == AVIF_RESULT_OK) return;
  fail_data("expected a valid AVIF file, got this fault: {}", avifResultToString(result));
}

Decoder parse(Bytes file) {
  Decoder decoder(avifDecoderCreate(), avifDecoderDestroy);
  if (!decoder) throw std::bad_alloc();
  decoder->maxThreads = 1;
  decoder->strictFlags = AVIF_STRICT_DISABLED;  // Common encoders break some of the rules.
  decoder->ignoreExif = decoder->ignoreXMP = AVIF_TRUE;
  check(avifDecoderSetIOMemory(decoder.get(), file.data(), file.size()));
  check(avifDecoderParse(decoder.get()));
  return decoder;
}

ImageInfo describe(const avifDecoder& decoder) {
  const avifImage& image = *decoder.image;
  ImageInfo info = image_of_size(ImageFormat::avif, image.width, image.height);
  const bool has_alpha = decoder.alphaPresent != 0;
  info.channels = (image.yuvFormat == AVIF_PIXEL_FORMAT_YUV400 ? 1 : 3) + (has_alpha ? 1 : 0);
  if (has_alpha) info.transparency = Transparency::channel;
  if (image.depth > 8) info.dtype = DType::uint16;
  return info;
}

class LibAvif final : public AvifCodec {
 public:
  ImageInfo probe(Bytes file) const override { return describe(*parse(file)); }

  void decode(Bytes file, Canvas& canvas) const override {
    const ImageInfo& info = canvas.info();
    const Decoder decoder = parse(file);
    check(avifDecoderNextImage(decoder.get()));
    const ImageInfo found = describe(*decoder);
    if (found.width != info.width || found.height != info.height) {
      fail_data("expected an AVIF frame of {}x{}, as its header says, got {}x{}", info.width,
                info.height, found.width, found.height);
    }
    const bool has_alpha = info.transparency == Transparency::channel;
    const PixelLayout layout{ColorModel::rgb, has_alpha ? 4 : 3,
                             8 * size_of(decoded_dtype(info, canvas.options()))};
    avifRGBImage rgb;
    avifRGBImageSetDefaults(&rgb, decoder->image);
    rgb.format = has_alpha ? AVIF_RGB_FORMAT_RGBA : AVIF_RGB_FORMAT_RGB;
    rgb.depth = layout.bits;
    const size_t stride = size_t{1} * info.width * layout.channels * layout.bits / 8;
    const Buffer pixels = allocate(Memory::host, stride * info.height);
    rgb.pixels = reinterpret_cast<uint8_t*>(pixels.get());
    rgb.rowBytes = stride;
    check(avifImageYUVToRGB(decoder->image, &rgb));
    canvas.start(layout);
    for (int y = 0; y < info.height; ++y) canvas.put_row(y, rgb.pixels + y * stride);
  }

  // The container turns the image anticlockwise, and then mirrors it. EXIF has no say.
  Orientation orientation(Bytes file) const override {
    const Decoder decoder = parse(file);
    const avifImage& image = *decoder->image;
    constexpr int kCodeOfTurns[] = {1, 8, 3, 6};
    const int turns = (image.transformFlags & AVIF_TRANSFORM_IROT) != 0 ? image.irot.angle % 4 : 0;
    Orientation result = orientation_of_code(kCodeOfTurns[turns]);
    if ((image.transformFlags & AVIF_TRANSFORM_IMIR) != 0) {
      const auto [left_to_right] = image.imir;  // Its name depends on libavif's version.
      bool& reverses =
          (left_to_right != 0) != result.transposes ? result.reverses_x : result.reverses_y;
      reverses = !reverses;
    }
    return result;
  }
};

}  // namespace

FEEDLINE_MODULE(AvifCodec, LibAvif);

}  // namespace feedline::avif
