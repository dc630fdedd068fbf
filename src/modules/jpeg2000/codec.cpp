// JPEG 2000 files and bare codestreams, through OpenJPEG.
#include <openjpeg.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <memory>
#include <new>
#include <vector>

#include "codecs/image_codec.h"
#include "modules/jpeg2000/boxes.h"

namespace feedline::jpeg2000 {
namespace {

double tile_count(int64_t extent, int64_t tile) {
  return std::ceil(static_cast<double>(extent) / static_cast<double>(std::max<int64_t>(tile, 1)));
}

// OpenJPEG takes a kilobyte for each component of each tile, however few pixels they have.
void check_tiles(double tiles, int channels) {
  constexpr int kMost = 1 << 18;
  if (tiles * channels <= kMost) return;
  fail_data("expected at most {} JPEG 2000 tiles over all components, got {} in each of {}", kMost,
            tiles, channels);
}

// Read without OpenJPEG, which allocates for every tile that a header claims.
ImageInfo read_size_segment(const Container& container) {
  ByteReader reader("JPEG 2000", container.codestream);
  if (big_endian(reader.take(8).first(4)) != 0xFF4FFF51) {
    fail_data("expected a JPEG 2000 codestream, got damaged data");
  }
  const int64_t right = reader.big(4), bottom = reader.big(4);
  const int64_t left = reader.big(4), top = reader.big(4);
  ImageInfo info = image_of_size(ImageFormat::jpeg2000, right - left, bottom - top);
  const int64_t tile_width = reader.big(4), tile_height = reader.big(4);
  const int64_t tile_left = reader.big(4), tile_top = reader.big(4);
  info.channels = static_cast<int>(reader.big(2));
  check_tiles(
      tile_count(right - tile_left, tile_width) * tile_count(bottom - tile_top, tile_height),
      info.channels);
  int bits = 0;
  for (int i = 0; i < info.channels; ++i) bits = std::max(bits, (reader.take(3)[0] & 0x7F) + 1);
  if (bits == 0 || bits > 16) {
    fail_data("expected JPEG 2000 samples of 1 to 16 bits, got {}", bits);
  }
  if (bits > 8) info.dtype = DType::uint16;
  if (info.channels == 2 || (info.channels == 4 && container.color_space != kCmyk)) {
    info.transparency = Transparency::channel;
  }
  info.has_palette = container.palette && info.channels <= 2 && bits <= 8;
  if (info.has_palette) info.channels += 2;
  return info;
}

using Image = std::unique_ptr<opj_image_t, decltype(&opj_image_destroy)>;

Image decode_components(Bytes codestream, bool allow_truncated) {
  const std::unique_ptr<opj_stream_t, decltype(&opj_stream_destroy)> stream(
      opj_stream_create(1 << 16, OPJ_TRUE), opj_stream_destroy);
  const std::unique_ptr<opj_codec_t, decltype(&opj_destroy_codec)> codec(
      opj_create_decompress(OPJ_CODEC_J2K), opj_destroy_codec);
  if (!stream || !codec) throw std::bad_alloc();
  struct Input {
    Bytes all, rest;
    char fault[200] = {};
  } input{codestream, codestream};
  opj_stream_set_user_data(stream.get(), &input, nullptr);
  opj_stream_set_user_data_length(stream.get(), codestream.size());
  opj_stream_set_read_function(stream.get(), [](void* out, size_t count, void* data) {
    Bytes& rest = static_cast<Input*>(data)->rest;
    if (rest.empty()) return static_cast<size_t>(-1);
    count = std::min(count, rest.size());
    std::memcpy(out, rest.data(), count);
    rest = rest.subspan(count);
    return count;
  });
  opj_stream_set_skip_function(stream.get(), [](OPJ_OFF_T count, void* data) -> OPJ_OFF_T {
    Bytes& rest = static_cast<Input*>(data)->rest;
    if (count < 0 || count > std::ssize(rest)) return -1;
    rest = rest.subspan(count);
    return count;
  });
  opj_stream_set_seek_function(stream.get(), [](OPJ_OFF_T position, void* data) -> OPJ_BOOL {
    Input& in = *static_cast<Input*>(data);
    if (position < 0 || position > std::ssize(in.all)) return OPJ_FALSE;
    in.rest = in.all.subspan(position);
    return OPJ_TRUE;
  });
  const auto on_error = [](const char* message, void* data) {
    auto& fault = static_cast<Input*>(data)->fault;
    const int line = static_cast<int>(std::strcspn(message, "\n"));
    if (fault[0] == 0) std::snprintf(fault, sizeof(fault), "%.*s", line, message);
  };
  opj_set_error_handler(codec.get(), on_error, &input);

  opj_dparameters_t parameters;
  opj_set_default_decoder_parameters(&parameters);
  opj_image_t* made = nullptr;
  const bool has_header = opj_setup_decoder(codec.get(), &parameters) != 0 &&
                          opj_decoder_set_strict_mode(codec.get(), allow_truncated ? 0 : 1) != 0 &&
                          opj_read_header(stream.get(), codec.get(), &made) != 0;
  Image image(made, opj_image_destroy);
  if (!has_header || opj_decode(codec.get(), stream.get(), made) == 0 ||
      std::any_of(made->comps, made->comps + made->numcomps, [](const opj_image_comp_t& c) {
        return c.data == nullptr || c.w == 0 || c.h == 0;
      })) {
    fail_data("expected a valid JPEG 2000 file, got this fault: {}",
              input.fault[0] != 0 ? input.fault : "its data is damaged or truncated");
  }
  return image;
}

// As in Pillow, samples are shifted to the top of their type, and subsampled ones are repeated.
void interleave_row(const opj_image_t& image, size_t y, int bits, std::vector<uint16_t>& row) {
  const size_t channels = image.numcomps, width = row.size() / channels;
  for (size_t channel = 0; channel < channels; ++channel) {
    const opj_image_comp_t& plane = image.comps[channel];
    const int32_t* in = plane.data + std::min<size_t>(y / plane.dy, plane.h - 1) * plane.w;
    const uint32_t offset = plane.sgnd != 0 ? 1U << (plane.prec - 1) : 0;
    const int shift = std::max(0, bits - static_cast<int>(plane.prec));
    for (size_t x = 0; x < width; ++x) {
      const size_t column = std::min<size_t>(plane.dx == 1 ? x : x / plane.dx, plane.w - 1);
      row[x * channels + channel] = (static_cast<uint32_t>(in[column]) + offset) << shift;
    }
  }
}

void ycc_to_rgb(std::vector<uint16_t>& row, size_t channels, int bits) {
  const auto half = static_cast<float>(1 << (bits - 1));
  const auto sample = [&](float value) { return std::lrint(std::clamp(value, 0.F, 2 * half - 1)); };
  for (size_t i = 0; i < row.size(); i += channels) {
    const float y = row[i], cb = static_cast<float>(row[i + 1]) - half;
    const float cr = static_cast<float>(row[i + 2]) - half;
    row[i] = sample(y + 1.402F * cr);
    row[i + 1] = sample(y - 0.344136F * cb - 0.714136F * cr);
    row[i + 2] = sample(y + 1.772F * cb);
  }
}

class OpenJpeg final : public Jpeg2000Codec {
 public:
  ImageInfo probe(Bytes file) const override { return read_size_segment(read_boxes(file)); }

  void decode(Bytes file, Canvas& canvas) const override {
    const ImageInfo& info = canvas.info();
    const Container container = read_boxes(file);
    const Image image = decode_components(container.codestream, canvas.options().allow_truncated);
    PixelLayout layout{ColorModel::rgb, static_cast<int>(image->numcomps), 8 * size_of(info.dtype)};
    if (layout.channels < 3) layout.model = ColorModel::gray;
    if (layout.channels == 4 && container.color_space == kCmyk) layout.model = ColorModel::cmyk;
    if (info.has_palette && container.palette) {
      layout.model = ColorModel::indexed;
      layout.palette = &*container.palette;
    }
    // A bare codestream names no colours, but only chroma is ever subsampled.
    const bool is_ycc = layout.model == ColorModel::rgb &&
                        (container.color_space == kYcc ||
                         (container.color_space == 0 && image->comps[1].dx > image->comps[0].dx));
    canvas.start(layout);

    std::vector<uint16_t> row(size_t{1} * info.width * layout.channels);
    std::vector<uint8_t> narrow;
    for (int y = canvas.window().y; y < canvas.window().y + canvas.window().height; ++y) {
      interleave_row(*image, y, info.has_palette ? 0 : layout.bits, row);
      if (is_ycc) ycc_to_rgb(row, layout.channels, layout.bits);
      if (layout.bits == 8) narrow.assign(row.begin(), row.end());
      canvas.put_row(y, layout.bits == 8 ? narrow.data() : reinterpret_cast<uint8_t*>(row.data()));
    }
  }
};

}  // namespace

FEEDLINE_MODULE(Jpeg2000Codec, OpenJpeg);

}  // namespace feedline::jpeg2000
