#include "codecs/image.h"

#include <algorithm>
#include <cctype>
#include <string>
#include <string_view>

#include "codecs/color.h"
#include "codecs/jpeg/cpu/decoder.h"
#include "codecs/jpeg/header.h"
#include "codecs/jpeg/libjpeg_decoder.h"
#include "codecs/jpeg/progressive/decoder.h"
#include "codecs/png.h"
#include "core/fail.h"

namespace feedline {
namespace {

using namespace std::string_view_literals;

struct Signature {
  size_t offset;
  std::string_view magic;
  const char* description;
};

constexpr Signature kOtherFormats[] = {
    {0, "GIF8", "a GIF image, which is not supported yet"},
    {8, "WEBP", "a WebP image, which is not supported yet"},
    {0, "BM", "a BMP image, which is not supported yet"},
    {0, "II*\0"sv, "a TIFF image, which is not supported yet"},
    {0, "MM\0*"sv, "a TIFF image, which is not supported yet"},
    {4, "jP  ", "a JPEG 2000 image, which is not supported yet"},
    {4, "ftypavif", "an AVIF image, which is not supported yet"},
    {4, "ftyphei", "a HEIF image, which is not supported yet"},
    {0, "%PDF", "a PDF document"},
    {0, "PK\3\4", "a ZIP archive"},
    {0, "\x1F\x8B", "gzip data"},
    {0, "\0\5\26\7"sv, "a macOS metadata (AppleDouble) file"},
    {0, "version https://git-lfs", "a Git LFS pointer (run `git lfs pull`)"},
};

std::string_view as_text(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::string describe_content(Bytes encoded) {
  if (encoded.empty()) return "an empty file";
  const std::string_view text = as_text(encoded);
  for (const auto& [offset, magic, description] : kOtherFormats) {
    if (text.size() > offset && text.substr(offset).starts_with(magic)) return description;
  }
  std::string start(text.substr(0, 256));
  std::ranges::transform(start, start.begin(), [](uint8_t c) { return std::tolower(c); });
  if (start.find("<html") != start.npos || start.find("<!doctype html") != start.npos) {
    return "an HTML page (perhaps from a failed download)";
  }
  const auto is_printable = [](char c) { return c >= ' ' && c <= '~'; };
  if (std::ranges::all_of(start, [&](uint8_t c) { return is_printable(c) || std::isspace(c); })) {
    const std::string_view line = text.substr(0, std::min<size_t>(text.find_first_of("\r\n"), 40));
    return fmt::format("text that starts with \"{}\"", line);
  }
  std::string description = fmt::format("{} bytes that start with", encoded.size());
  for (const int byte : encoded.first(std::min<size_t>(encoded.size(), 8))) {
    description += fmt::format(" {:02x}", byte);
  }
  return description;
}

ImageInfo probe_jpeg(Bytes encoded) {
  const jpeg::Header header = jpeg::parse_header(encoded);
  if (header.precision != 8) {
    fail_data("expected a JPEG image with 8 bits a sample, got {}", header.precision);
  }
  if (header.color_space == jpeg::ColorSpace::unknown) {
    fail_data("expected a JPEG image with 1, 3 or 4 components, got {}", header.component_count);
  }
  return {ImageFormat::jpeg, header.width, header.height, header.component_count == 1 ? 1 : 3};
}

}  // namespace

ImageInfo probe_image(Bytes encoded) {
  if (as_text(encoded).starts_with("\xFF\xD8\xFF")) return probe_jpeg(encoded);
  if (as_text(encoded).starts_with(png::kSignature)) return png::probe(encoded);
  fail_data("expected a JPEG or PNG image, got {}", describe_content(encoded));
}

void decode_image(Bytes encoded, const ImageInfo& info, Window window, ImageType type,
                  uint8_t* pixels) {
  if (std::min({window.x, window.y, window.width, window.height}) < 0 ||
      window.width > info.width - window.x || window.height > info.height - window.y) {
    fail_argument("expected a window inside the {}x{} image, got {}x{} at ({}, {})", info.width,
                  info.height, window.width, window.height, window.x, window.y);
  }
  if (window.width == 0 || window.height == 0) {
    uint8_t unused[4];  // A damaged file fails for an empty window too.
    return decode_image(encoded, info, {0, 0, 1, 1}, type, unused);
  }
  const int channels = decoded_channels(info, type);
  if (info.format == ImageFormat::png) {
    png::decode(encoded, window, channels, pixels);
  } else if (!jpeg::cpu::try_decode(encoded, window, channels, pixels) &&
             !jpeg::progressive::try_decode(encoded, window, channels, pixels)) {
    jpeg::decode_with_libjpeg(encoded, window, channels, pixels);
  }
  const size_t count = static_cast<size_t>(window.width) * window.height;
  if (type == ImageType::bgr) rgb_to_bgr(pixels, count);
  if (type == ImageType::ycbcr) rgb_to_studio_ycbcr(pixels, count);
}

}  // namespace feedline
