#include "codecs/orientation.h"

#include <optional>
#include <string_view>

#include "codecs/bytes.h"

namespace feedline {
namespace {

using namespace std::string_view_literals;

// An EXIF block is a small TIFF file, whose first directory may hold the tag.
std::optional<uint32_t> code_in_exif(Bytes exif) {
  constexpr std::string_view kPrefix = "Exif\0\0"sv;
  constexpr size_t kEntrySize = 12;
  constexpr uint32_t kOrientationTag = 0x0112, kShort = 3, kLong = 4;
  while (as_text(exif).starts_with(kPrefix)) exif = exif.subspan(kPrefix.size());
  const bool is_little = as_text(exif).starts_with("II");
  if (!is_little && !as_text(exif).starts_with("MM")) return std::nullopt;
  const auto field = [&](size_t offset, size_t size) -> uint32_t {
    if (offset + size > exif.size()) return 0;
    return (is_little ? little_endian : big_endian)(exif.subspan(offset, size));
  };
  const size_t directory = field(4, 4);
  size_t entry = directory + 2;
  for (uint32_t left = field(directory, 2); left > 0 && entry + kEntrySize <= exif.size(); --left) {
    if (field(entry, 2) == kOrientationTag) {
      const uint32_t type = field(entry + 2, 2);
      return type == kShort ? field(entry + 8, 2) : type == kLong ? field(entry + 8, 4) : 0;
    }
    entry += kEntrySize;
  }
  return std::nullopt;
}

uint32_t code_in_xmp(std::string_view xmp) {
  for (const std::string_view key : {"tiff:Orientation=\"", "tiff:Orientation>"}) {
    const size_t found = xmp.find(key);
    if (found != xmp.npos && found + key.size() < xmp.size()) return xmp[found + key.size()] - '0';
  }
  return 0;
}

}  // namespace

Orientation orientation_of_code(uint32_t code) {
  if (code > 8) return {};
  return {.reverses_x = code == 2 || code == 3 || code == 7 || code == 8,
          .reverses_y = code == 3 || code == 4 || code == 6 || code == 7,
          .transposes = code >= 5};
}

Orientation orientation_in_metadata(Bytes exif, Bytes xmp) {
  const std::optional<uint32_t> code = code_in_exif(exif);
  return orientation_of_code(code ? *code : code_in_xmp(as_text(xmp)));
}

}  // namespace feedline
