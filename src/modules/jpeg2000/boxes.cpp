#include "modules/jpeg2000/boxes.h"

#include <algorithm>

namespace feedline::jpeg2000 {
namespace {

constexpr std::string_view kFormat = "JPEG 2000";

Palette read_palette(Bytes box) {
  ByteReader reader(kFormat, box);
  Palette palette;
  const size_t entries = reader.big(2);
  const Bytes depths = reader.take(reader.byte());
  if (entries > palette.colors.size() || depths.empty() ||
      std::ranges::any_of(depths, [](uint8_t less_one) { return less_one != 7; })) {
    fail_data("expected a JPEG 2000 palette of up to 256 8-bit colours, got another kind");
  }
  for (auto& color : std::span(palette.colors).first(entries)) {
    const Bytes entry = reader.take(depths.size());
    for (size_t i = 0; i < 3; ++i) color[i] = entry[entry.size() < 3 ? 0 : i];
  }
  return palette;
}

}  // namespace

Container read_boxes(Bytes file) {
  if (file[0] == 0xFF) return {file};
  Container container;
  for (ByteReader reader(kFormat, file);;) {
    const size_t start = reader.position();
    uint64_t length = reader.big(4);
    const std::string_view type = as_text(reader.take(4));
    if (length == 1) {
      length = uint64_t{reader.big(4)} << 32;
      length |= reader.big(4);
    }
    if (type == "jp2c") {
      container.codestream = reader.rest();
      return container;
    }
    if (type == "jp2h") continue;  // It holds just other boxes.
    const Bytes body = reader.take(length - (reader.position() - start));
    if (type == "pclr") container.palette = read_palette(body);
    if (type == "colr" && body.size() >= 7 && body[0] == 1 && container.color_space == 0) {
      container.color_space = big_endian(body.subspan(3, 4));
    }
  }
}

}  // namespace feedline::jpeg2000
