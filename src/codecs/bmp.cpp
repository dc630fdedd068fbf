// BMP files, of Windows and OS/2: palettes, run lengths, bit fields and plain colours.
#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <vector>

#include "codecs/image_codec.h"

namespace feedline {
namespace {

enum Compression : uint32_t { kPlain, kRuns8, kRuns4, kBitFields, kAlphaBitFields = 6 };

struct BmpHeader {
  ImageInfo info;
  int bits = 0;
  uint32_t compression = kPlain;
  bool is_top_down = false;
  std::array<uint32_t, 4> masks{};  // Red, green, blue and alpha, for 16 and 32 bits.
  Palette palette;
  size_t data = 0;

  int row_at(int64_t place) const {
    return static_cast<int>(is_top_down ? place : info.height - 1 - place);
  }
};

void check_encoding(int bits, uint32_t compression) {
  const bool has_fields = compression == kBitFields || compression == kAlphaBitFields;
  const bool is_known = compression == kPlain   ? bits == 24 || std::has_single_bit(unsigned(bits))
                        : compression == kRuns8 ? bits == 8
                        : compression == kRuns4 ? bits == 4
                                                : has_fields && bits >= 16 && bits % 8 == 0;
  if (!is_known || bits > 32) {
    fail_data("expected a BMP encoding that we decode, got {} bits with compression {}", bits,
              compression);
  }
}

// Returns whether all its colours are grey.
bool read_palette(ByteReader& reader, size_t count, size_t entry_size, Palette& palette) {
  bool is_gray = true;
  for (auto& color : std::span(palette.colors).first(std::min(count, palette.colors.size()))) {
    const Bytes entry = reader.take(entry_size);
    color = {entry[2], entry[1], entry[0], 255};
    is_gray &= entry[0] == entry[1] && entry[1] == entry[2];
  }
  return is_gray;
}

BmpHeader read_bmp_header(Bytes file) {
  constexpr size_t kOldSize = 12, kUsualSize = 40, kOs2Size = 64, kLargestSize = 124;
  ByteReader reader("BMP", file);
  BmpHeader header;
  header.data = little_endian(reader.take(14).last(4));
  const size_t size = reader.little(4);
  const bool is_old = size == kOldSize;
  if (!is_old && (size < kUsualSize || size > kLargestSize)) {
    fail_data("expected a BMP header of 12 or 40 to 124 bytes, got {}", size);
  }
  ByteReader fields("BMP", reader.take(size - 4));
  const int64_t width = fields.little(is_old ? 2 : 4);
  const int64_t height = static_cast<int32_t>(fields.little(is_old ? 2 : 4));
  header.info = image_of_size(ImageFormat::bmp, width, std::abs(height));
  header.is_top_down = height < 0;
  header.bits = static_cast<int>(little_endian(fields.take(4).last(2)));
  size_t colors = 0;
  if (!is_old) {
    header.compression = fields.little(4);
    colors = little_endian(fields.take(20).subspan(12, 4));
  }
  check_encoding(header.bits, header.compression);

  header.info.channels = 3;
  if (header.bits <= 8) {
    if (colors == 0) colors = size_t{1} << header.bits;
    header.info.has_palette = true;
    if (read_palette(reader, colors, is_old ? 3 : 4, header.palette)) header.info.channels = 1;
  } else if (header.compression != kPlain) {
    const bool has_alpha = size == kUsualSize ? header.compression == kAlphaBitFields
                                              : size >= kUsualSize + 16 && size != kOs2Size;
    ByteReader& masks = size == kUsualSize ? reader : fields;
    for (int i = 0; i < (has_alpha ? 4 : 3); ++i) header.masks[i] = masks.little(4);
    if (header.masks[3] != 0) {
      header.info.channels = 4;
      header.info.transparency = Transparency::channel;
    }
  } else if (header.bits == 16) {
    header.masks = {0x7C00, 0x3E0, 0x1F};
  }
  // Some writers leave the offset zero, or forget the palette in it.
  if (header.data == 0 || header.data == 14 + size) header.data = reader.position();
  return header;
}

void split_fields(const BmpHeader& header, const uint8_t* in, std::vector<uint8_t>& out) {
  const size_t pixel_bytes = header.bits / 8, channels = header.info.channels;
  for (size_t channel = 0; channel < channels; ++channel) {
    const uint32_t mask = header.masks[channel];
    if (mask == 0) continue;
    const int shift = std::countr_zero(mask);
    const uint64_t largest = mask >> shift;
    for (size_t x = 0; x < out.size() / channels; ++x) {
      const uint64_t field = (little_endian({in + x * pixel_bytes, pixel_bytes}) & mask) >> shift;
      out[x * channels + channel] = largest == 255 ? field : field * 255 / largest;
    }
  }
}

void decode_rows(Bytes file, const BmpHeader& header, Canvas& canvas) {
  const bool has_fields = header.masks != std::array<uint32_t, 4>{};
  if (header.info.has_palette) {
    canvas.start({.model = ColorModel::indexed, .bits = header.bits, .palette = &header.palette});
  } else if (has_fields) {
    canvas.start({ColorModel::rgb, header.info.channels});
  } else {
    if (header.bits == 16) fail_data("expected bit fields in the BMP file, got none");
    canvas.start({ColorModel::bgr, header.bits / 8});
  }
  const size_t length = (size_t{1} * header.info.width * header.bits + 7) / 8;
  const size_t stride = (length + 3) / 4 * 4;
  std::vector<uint8_t> split;
  for (int place = 0; place < header.info.height; ++place) {
    const size_t start = header.data + place * stride;
    if (start + length > file.size()) return canvas.ended_early("BMP", file);
    if (has_fields) {
      split.resize(size_t{1} * header.info.width * header.info.channels);
      split_fields(header, &file[start], split);
    }
    canvas.put_row(header.row_at(place), has_fields ? split.data() : &file[start]);
  }
}

// Pixels that the runs skip have index 0. To give Pillow 12's pixels this departs from the format:
// a literal that overhangs its row goes on in the next, a 4-bit literal of odd length loses its
// last pixel, and a 4-bit row with no pixels does not count.
void decode_runs(Bytes file, const BmpHeader& header, Canvas& canvas) {
  enum Escape : uint8_t { kEndOfRow, kEndOfImage, kMove };
  canvas.start({.model = ColorModel::indexed, .bits = header.bits, .palette = &header.palette});
  canvas.fill();
  const int64_t width = header.info.width;
  int64_t position = 0, x = 0;  // Where the next pixel goes, and how far the row has come.
  const auto put = [&](const uint8_t* indices, int64_t count) {
    for (int64_t place = position / width; place * width < position + count; ++place) {
      canvas.put_row(header.row_at(place), indices, {position - place * width, 1, count});
    }
    position += count;
  };
  std::array<uint8_t, 255> run{};
  Bytes rest = file.subspan(std::min(header.data, file.size()));
  while (position < width * header.info.height) {
    if (rest.size() < 2) return canvas.ended_early("BMP", file);
    const uint8_t repeats = rest[0], value = rest[1];
    const int literal_bytes = repeats == 0 && value > kMove ? value * header.bits / 8 : 0;
    const bool is_move = repeats == 0 && value == kMove;
    const size_t extra = is_move ? 2 : literal_bytes + literal_bytes % 2;
    if (rest.size() < 2 + extra) return canvas.ended_early("BMP", file);
    const Bytes operands = rest.subspan(2, extra);
    rest = rest.subspan(2 + extra);
    if (repeats > 0) {
      const int64_t count = std::clamp<int64_t>(width - x, 0, repeats);
      std::fill_n(run.begin(), count, value);
      put(run.data(), count);
      x += count;
    } else if (literal_bytes > 0) {
      put(operands.data(), literal_bytes * 8 / header.bits);
      x += value;
    } else if (is_move) {
      position += operands[0] + operands[1] * width;
      x = position % width;
    } else if (value == kEndOfRow) {
      const bool is_empty = x == 0 && header.bits == 8;
      position = (position + width - (is_empty ? 0 : 1)) / width * width;
      x = 0;
    } else {
      return;
    }
  }
}

class BmpCodec final : public ImageCodec {
 public:
  ImageInfo probe(Bytes file) const override { return read_bmp_header(file).info; }

  void decode(Bytes file, Canvas& canvas) const override {
    const BmpHeader header = read_bmp_header(file);
    const bool has_runs = header.compression == kRuns8 || header.compression == kRuns4;
    (has_runs ? decode_runs : decode_rows)(file, header, canvas);
  }
};

}  // namespace

const ImageCodec& bmp_codec() {
  static constexpr BmpCodec kCodec;
  return kCodec;
}

}  // namespace feedline
