// WebP files, through libwebp. Of an animation, this gives the first frame.
#include <webp/decode.h>
#include <webp/demux.h>

#include <memory>
#include <new>

#include "codecs/image_codec.h"
#include "feedline/memory.h"

namespace feedline {
namespace {

using Container = std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)>;

Container open_container(Bytes file, WebPDemuxState& state) {
  const WebPData data{file.data(), file.size()};
  return {WebPDemuxPartial(&data, &state), WebPDemuxDelete};
}

Bytes find_chunk(const Container& container, const char* name) {
  WebPChunkIterator found{};
  if (WebPDemuxGetChunk(container.get(), name, 1, &found) == 0) return {};
  return {found.chunk.bytes, found.chunk.size};
}

// Returns how many rows there are. A window of a lossy image would get other pixels at its edges,
// and would hide later damage, so the whole frame is decoded.
int decode_frame(const WebPIterator& frame, int channels, bool allow_truncated, uint8_t* pixels) {
  const int stride = frame.width * channels;
  const size_t size = size_t{1} * stride * frame.height;
  const auto [bytes, count] = frame.fragment;
  const auto decode_into = channels == 4 ? WebPDecodeRGBAInto : WebPDecodeRGBInto;
  if (frame.complete != 0 && decode_into(bytes, count, pixels, size, stride) != nullptr) {
    return frame.height;
  }
  if (!allow_truncated) fail_data("expected a valid WebP file, got damaged pixel data");
  const std::unique_ptr<WebPIDecoder, decltype(&WebPIDelete)> decoder(
      WebPINewRGB(channels == 4 ? MODE_RGBA : MODE_RGB, pixels, size, stride), WebPIDelete);
  if (!decoder) throw std::bad_alloc();
  WebPIUpdate(decoder.get(), bytes, count);
  int rows = 0;
  WebPIDecGetRGB(decoder.get(), &rows, nullptr, nullptr, nullptr);
  return rows;
}

class WebpCodec final : public ImageCodec {
 public:
  ImageInfo probe(Bytes file) const override {
    WebPBitstreamFeatures features;
    const VP8StatusCode status = WebPGetFeatures(file.data(), file.size(), &features);
    if (status == VP8_STATUS_NOT_ENOUGH_DATA) fail_truncated("WebP", file);
    if (status != VP8_STATUS_OK) fail_data("expected a valid WebP header, got a damaged one");
    ImageInfo info = image_of_size(ImageFormat::webp, features.width, features.height);
    info.channels = features.has_alpha != 0 ? 4 : 3;
    if (features.has_alpha != 0) info.transparency = Transparency::channel;
    return info;
  }

  void decode(Bytes file, Canvas& canvas) const override {
    const ImageInfo& info = canvas.info();
    WebPDemuxState state = WEBP_DEMUX_PARSE_ERROR;
    const Container container = open_container(file, state);
    if (state == WEBP_DEMUX_PARSE_ERROR) {
      fail_data("expected a valid WebP file, got damaged or truncated chunks");
    }
    if (state != WEBP_DEMUX_DONE) canvas.ended_early("WebP", file);
    canvas.start({ColorModel::rgb, info.channels});
    WebPIterator frame{};
    if (WebPDemuxGetFrame(container.get(), 1, &frame) == 0 || frame.width <= 0 ||
        frame.height <= 0) {
      return canvas.ended_early("WebP", file);
    }
    if (frame.x_offset + frame.width > info.width || frame.y_offset + frame.height > info.height) {
      fail_data("expected a WebP frame inside the {}x{} image, got one of {}x{}", info.width,
                info.height, frame.width, frame.height);
    }
    if (frame.width < info.width || frame.height < info.height) canvas.fill();

    const size_t stride = size_t{1} * frame.width * info.channels;
    const Buffer buffer = allocate(Memory::host, stride * frame.height);
    auto* const pixels = reinterpret_cast<uint8_t*>(buffer.get());
    const int rows = decode_frame(frame, info.channels, canvas.options().allow_truncated, pixels);
    for (int y = 0; y < rows; ++y) {
      canvas.put_row(frame.y_offset + y, pixels + y * stride, {frame.x_offset, 1, frame.width});
    }
  }

  Orientation orientation(Bytes file) const override {
    WebPDemuxState ignored = WEBP_DEMUX_PARSE_ERROR;
    const Container container = open_container(file, ignored);
    return orientation_in_metadata(find_chunk(container, "EXIF"), find_chunk(container, "XMP "));
  }
};

}  // namespace

const ImageCodec& webp_codec() {
  static constexpr WebpCodec kCodec;
  return kCodec;
}

}  // namespace feedline
