#include "codecs/image.h"

#include <algorithm>
#include <cctype>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "codecs/image_codec.h"
#include "core/exhaustion.h"
#include "core/fail.h"

namespace feedline {
namespace {

using namespace std::string_view_literals;

struct Format {
  const char* name;
  const ImageCodec& (*codec)();
};

template <class Interface>
const ImageCodec& module_codec() {
  return load_module<Interface>();
}

// In the order of `ImageFormat`.
constexpr Format kFormats[] = {
    {"JPEG", jpeg_codec},
    {"PNG", png_codec},
    {"WebP", webp_codec},
    {"BMP", bmp_codec},
    {"GIF", gif_codec},
    {"PNM", pnm_codec},
    {"TIFF", module_codec<TiffCodec>},
    {"JPEG 2000", module_codec<Jpeg2000Codec>},
    {"AVIF", module_codec<AvifCodec>},
};

const ImageCodec& codec_of(ImageFormat format) {
  return kFormats[static_cast<int>(format)].codec();
}

template <class Meaning>
struct Signature {
  size_t offset;
  std::string_view magic;
  Meaning meaning;
};

constexpr Signature<ImageFormat> kSignatures[] = {
    {0, "\xFF\xD8\xFF", ImageFormat::jpeg},
    {0, "\x89PNG\r\n\x1A\n", ImageFormat::png},
    {8, "WEBPVP8", ImageFormat::webp},
    {0, "BM", ImageFormat::bmp},
    {0, "GIF87a", ImageFormat::gif},
    {0, "GIF89a", ImageFormat::gif},
    {0, "II*\0"sv, ImageFormat::tiff},
    {0, "MM\0*"sv, ImageFormat::tiff},
    {0, "II+\0"sv, ImageFormat::tiff},
    {0, "MM\0+"sv, ImageFormat::tiff},
    {4, "jP  \r\n\x87\n", ImageFormat::jpeg2000},
    {0, "\xFF\x4F\xFF\x51", ImageFormat::jpeg2000},
};

constexpr Signature<const char*> kOtherContents[] = {
    {4, "ftyphei", "a HEIC image, which is not supported"},
    {0, "\xFF\x0A", "a JPEG XL image, which is not supported"},
    {4, "JXL ", "a JPEG XL image, which is not supported"},
    {0, "<svg", "an SVG drawing, which is not supported"},
    {4, "ftyp", "an MP4 or HEIF container"},
    {0, "%PDF", "a PDF document"},
    {0, "PK\3\4", "a ZIP archive"},
    {0, "\x1F\x8B", "gzip data"},
    {0, "\0\5\26\7"sv, "a macOS metadata (AppleDouble) file"},
    {0, "version https://git-lfs", "a Git LFS pointer (run `git lfs pull`)"},
};

bool has_at(std::string_view text, size_t offset, std::string_view magic) {
  return text.size() > offset && text.substr(offset).starts_with(magic);
}

std::optional<ImageFormat> recognize(Bytes encoded) {
  const std::string_view text = as_text(encoded);
  for (const auto& [offset, magic, format] : kSignatures) {
    if (has_at(text, offset, magic)) return format;
  }
  if (text.size() > 2 && text[0] == 'P' && "123456fF"sv.find(text[1]) != text.npos &&
      std::isspace(encoded[2]) != 0) {
    return ImageFormat::pnm;
  }
  if (has_at(text, 4, "ftyp")) {
    const std::string_view brands = text.substr(0, big_endian(encoded.first(4)));
    if (brands.find("avif") != text.npos || brands.find("avis") != text.npos) {
      return ImageFormat::avif;
    }
  }
  return std::nullopt;
}

std::string describe_content(Bytes encoded) {
  if (encoded.empty()) return "an empty file";
  const std::string_view text = as_text(encoded);
  for (const auto& [offset, magic, description] : kOtherContents) {
    if (has_at(text, offset, magic)) return description;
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

}  // namespace

ImageInfo image_of_size(ImageFormat format, int64_t width, int64_t height) {
  if (std::min(width, height) < 1 || std::max(width, height) > std::numeric_limits<int>::max()) {
    fail_data("expected a valid size in the {} file, got {}x{}",
              kFormats[static_cast<int>(format)].name, width, height);
  }
  return {format, static_cast<int>(width), static_cast<int>(height)};
}

ImageInfo probe_image(Bytes encoded) {
  const std::optional<ImageFormat> format = recognize(encoded);
  if (!format) fail_data("expected an image, got {}", describe_content(encoded));
  return call_codec([&] { return codec_of(*format).probe(encoded); });
}

Orientation find_orientation(Bytes encoded, const ImageInfo& info, bool adjust) {
  if (!adjust && info.format != ImageFormat::tiff) return {};
  return call_codec([&] { return codec_of(info.format).orientation(encoded); });
}

void decode_image(Bytes encoded, const ImageInfo& info, Window window, const DecodeOptions& options,
                  uint8_t* pixels) {
  if (std::min({window.x, window.y, window.width, window.height}) < 0 ||
      window.width > info.width - window.x || window.height > info.height - window.y) {
    fail_argument("expected a window inside the {}x{} image, got {}x{} at ({}, {})", info.width,
                  info.height, window.width, window.height, window.x, window.y);
  }
  if (window.width == 0 || window.height == 0) {
    // A damaged file fails for an empty window too.
    std::vector<uint8_t> unused(decoded_channels(info, options) * sizeof(double));
    return decode_image(encoded, info, {0, 0, 1, 1}, options, unused.data());
  }
  Canvas canvas(info, window, options, pixels);
  call_codec([&] { codec_of(info.format).decode(encoded, canvas); });
  // What a library left undone for want of memory must not pass for the end of a short file.
  if (options.allow_truncated) check_allocations();
}

}  // namespace feedline
