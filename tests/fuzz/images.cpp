// Image files, with their EXIF and XMP.
#include <algorithm>
#include <optional>

#include "codecs/image.h"
#include "codecs/jpeg/cpu/decoder.h"
#include "codecs/jpeg/gpu/decoder.h"
#include "codecs/jpeg/progressive/decoder.h"
#include "repairs.h"
#include "support/jpeg_backends.h"
#include "target.h"

namespace feedline::fuzz {
namespace {

using Pixels = std::vector<uint8_t>;

// Larger images would only make the runs slow.
bool is_small(int64_t width, int64_t height, int channels = 1) {
  return width * height <= (1 << 17) / channels;
}

Window choose_window(Choices& choices, int width, int height) {
  const int x = choices.below(width), y = choices.below(height);
  return {x, y, 1 + choices.below(width - x), 1 + choices.below(height - y)};
}

Pixels cut_out(const Pixels& whole, size_t width, size_t pixel_bytes, Window window) {
  const size_t pitch = window.width * pixel_bytes;
  Pixels part(window.height * pitch);
  for (size_t y = 0; y < static_cast<size_t>(window.height); ++y) {
    std::copy_n(&whole[((window.y + y) * width + window.x) * pixel_bytes], pitch, &part[y * pitch]);
  }
  return part;
}

DecodeOptions choose_options(Choices& choices, const ImageInfo& info) {
  constexpr ImageType kTypes[] = {ImageType::rgb, ImageType::bgr, ImageType::gray, ImageType::ycbcr,
                                  ImageType::any};
  const bool allow_truncated = choices.one_in(3);
  if ((info.has_palette || info.is_gray()) && choices.one_in(6)) {
    return {ImageType::gray, true, false, true, allow_truncated};
  }
  return {kTypes[choices.below(5)], choices.one_in(2), choices.one_in(2), false, allow_truncated};
}

// A window must be that part of the whole image, and must fail if and only if that does.
void check_image(std::string_view input, std::initializer_list<ImageFormat> formats) {
  const std::vector<uint8_t> file = exact_copy(input);
  ImageInfo info;
  // A module that the build left out is refused as an argument.
  if (!accepts([&] { info = probe_image(file); }, ErrorKind::invalid_argument)) return;
  if (std::ranges::count(formats, info.format) == 0) return;
  FUZZ_CHECK(info.width > 0 && info.height > 0 && info.channels > 0);
  accepts([&] { find_orientation(file, info, true); });
  if (!is_small(info.width, info.height, info.channels)) return;

  Choices choices(input);
  const DecodeOptions options = choose_options(choices, info);
  const size_t pixel_bytes =
      decoded_channels(info, options) * size_of(decoded_dtype(info, options));
  const Window window = choose_window(choices, info.width, info.height);
  // They start unlike, so that a pixel that is never written shows.
  Pixels whole(pixel_bytes * info.width * info.height, 0x55);
  Pixels part(pixel_bytes * window.width * window.height, 0xAA);
  const auto decodes = [&](Window wanted, Pixels& to) {
    return accepts([&] { decode_image(file, info, wanted, options, to.data()); });
  };
  const bool is_sound = decodes({0, 0, info.width, info.height}, whole);
  FUZZ_CHECK(decodes(window, part) == is_sound);
  FUZZ_CHECK(!is_sound || part == cut_out(whole, info.width, pixel_bytes, window));
}

std::optional<jpeg::Header> small_jpeg_header(Bytes file) {
  jpeg::Header header;
  if (!accepts([&] { header = jpeg::parse_header(file); })) return std::nullopt;
  return is_small(header.width, header.height) ? std::optional(header) : std::nullopt;
}

void check_against_libjpeg(const jpeg::testing::Request& request, const Pixels& pixels) {
  const auto image = jpeg::testing::decode_with_libjpeg(request.file, request.type);
  FUZZ_CHECK(image.has_value());
  FUZZ_CHECK(pixels == cut_out(image->pixels, image->width, image->channels, request.window));
}

jpeg::testing::Request choose_request(std::string_view input, const jpeg::Header& header) {
  Choices choices(input);
  return {exact_copy(input),
          choices.one_in(2) ? choose_window(choices, header.width, header.height)
                            : Window{0, 0, header.width, header.height},
          choices.one_in(4) ? ImageType::gray : ImageType::rgb};
}

FUZZ_TARGET(bmp) { check_image(input, {ImageFormat::bmp}); }
FUZZ_TARGET(gif) { check_image(input, {ImageFormat::gif}); }
FUZZ_TARGET(jpeg) { check_image(input, {ImageFormat::jpeg}); }
FUZZ_TARGET(png) { check_image(mostly_repaired(input, repair_png), {ImageFormat::png}); }
FUZZ_TARGET(pnm) { check_image(input, {ImageFormat::pnm}); }

// Our code around the libraries: directories, boxes, palettes and layouts.
FUZZ_TARGET(library_images) {
  check_image(input, {ImageFormat::tiff, ImageFormat::jpeg2000, ImageFormat::webp});
}

// What our sequential or progressive decoder takes must get libjpeg-turbo's pixels.
FUZZ_TARGET(jpeg_cpu) {
  const auto header = small_jpeg_header(exact_copy(input));
  if (!header) return;
  const jpeg::testing::Request request = choose_request(input, *header);
  const int channels = request.type == ImageType::gray ? 1 : 3;
  Pixels pixels(size_t{1} * request.window.width * request.window.height * channels);
  if (jpeg::cpu::try_decode(request.file, request.window, channels, pixels.data()) ||
      jpeg::progressive::try_decode(request.file, request.window, channels, pixels.data())) {
    check_against_libjpeg(request, pixels);
  }
}

// So must what the GPU's stages take, which run on the host here.
FUZZ_TARGET(jpeg_gpu) {
  const auto header = small_jpeg_header(exact_copy(input));
  if (!header) return;
  const jpeg::testing::Request request = choose_request(input, *header);
  if (!jpeg::gpu_can_decode(*header, input.size(), request.type)) return;
  const jpeg::testing::Outcome pixels = jpeg::testing::decode_on_host({&request, 1})[0];
  if (pixels) check_against_libjpeg(request, *pixels);
}

}  // namespace
}  // namespace feedline::fuzz
