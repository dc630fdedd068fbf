// Netpbm files: PBM, PGM and PPM, in binary or as text, and PFM with floats.
#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstring>
#include <optional>
#include <vector>

#include "codecs/image_codec.h"

namespace feedline {
namespace {

// Words between white space and comments.
class Words {
 public:
  explicit Words(Bytes text) : rest_(text) {}

  Bytes rest() const { return rest_; }

  // Takes the one character that ends it too. Gives nothing at the end of the file.
  template <class Number>
  std::optional<Number> number(size_t longest = 32) {
    while (!rest_.empty() && ends_word(rest_[0])) skip_separator();
    if (rest_.empty()) return std::nullopt;
    size_t length = 0;
    while (length < std::min(rest_.size(), longest) && !ends_word(rest_[length])) ++length;
    const std::string_view word = as_text(rest_.first(length));
    rest_ = rest_.subspan(length);
    if (!rest_.empty() && ends_word(rest_[0])) skip_separator();
    Number value{};
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error != std::errc{} || end != word.data() + word.size()) {
      fail_data("expected a number in the PNM file, got something else {} bytes before its end",
                rest_.size());
    }
    return value;
  }

 private:
  static bool ends_word(uint8_t c) { return c == '#' || std::isspace(c) != 0; }

  void skip_separator() {
    const size_t last = rest_[0] == '#' ? as_text(rest_).find_first_of("\r\n") : 0;
    rest_ = rest_.subspan(std::min(last, rest_.size() - 1) + 1);
  }

  Bytes rest_;
};

struct PnmHeader {
  ImageInfo info;
  bool is_text = false;
  bool is_bitmap = false;
  bool has_big_floats = false;
  uint32_t largest = 1;
  Bytes data;

  size_t samples_in_row() const { return size_t{1} * info.width * info.channels; }
  ColorModel model() const { return info.channels == 3 ? ColorModel::rgb : ColorModel::gray; }
};

PnmHeader read_pnm_header(Bytes file) {
  const uint8_t kind = file[1];
  Words words(file.subspan(2));
  const auto present = [&](auto number) {
    if (!number) fail_truncated("PNM", file);
    return *number;
  };
  const int64_t width = present(words.number<int64_t>());
  PnmHeader header{image_of_size(ImageFormat::pnm, width, present(words.number<int64_t>())),
                   kind <= '3', kind == '1' || kind == '4'};
  header.info.channels = kind == '3' || kind == '6' || kind == 'F' ? 3 : 1;
  if (kind == 'f' || kind == 'F') {
    header.info.dtype = DType::float32;
    header.has_big_floats = present(words.number<double>()) > 0;
  } else if (!header.is_bitmap) {
    header.largest = present(words.number<uint32_t>());
    if (header.largest < 1 || header.largest > 65535) {
      fail_data("expected a PNM maximum from 1 to 65535, got {}", header.largest);
    }
    if (header.largest > 255) header.info.dtype = DType::uint16;
  }
  header.data = words.rest();
  return header;
}

// Calls `take(y, bytes)` for each whole row.
template <class Take>
void each_binary_row(Bytes file, const PnmHeader& header, size_t length, Canvas& canvas,
                     Take take) {
  for (int y = 0; y < header.info.height; ++y) {
    if ((y + 1) * length > header.data.size()) return canvas.ended_early("PNM", file);
    take(y, header.data.subspan(y * length, length));
  }
}

void decode_as_stored(Bytes file, const PnmHeader& header, int bits, Canvas& canvas) {
  canvas.start({header.model(), header.info.channels, bits, bits == 16, header.is_bitmap});
  each_binary_row(file, header, (header.samples_in_row() * bits + 7) / 8, canvas,
                  [&](int y, Bytes row) { canvas.put_row(y, row.data()); });
}

// The bottom row comes first.
void decode_floats(Bytes file, const PnmHeader& header, Canvas& canvas) {
  canvas.start({header.model(), header.info.channels, 32});
  std::vector<uint32_t> row;
  each_binary_row(file, header, 4 * header.samples_in_row(), canvas, [&](int y, Bytes bytes) {
    row.resize(header.samples_in_row());
    std::memcpy(row.data(), bytes.data(), bytes.size());
    if (header.has_big_floats) {
      for (uint32_t& sample : row) sample = __builtin_bswap32(sample);
    }
    canvas.put_row(header.info.height - 1 - y, reinterpret_cast<const uint8_t*>(row.data()));
  });
}

// Samples are stretched to 8 or 16 bits, with Pillow's rounding.
void decode_scaled(Bytes file, const PnmHeader& header, Canvas& canvas) {
  const bool is_wide =
      header.info.dtype == DType::uint16 && (canvas.options().wide || header.info.channels == 1);
  const double white = header.is_bitmap && canvas.options().indices ? 1 : is_wide ? 65535 : 255;
  canvas.start({header.model(), header.info.channels, is_wide ? 16 : 8, is_wide});
  std::vector<uint8_t> row;
  const auto append = [&](uint32_t sample) {
    const double share =
        header.is_bitmap ? 1 - sample : static_cast<double>(sample) / header.largest;
    const auto scaled = std::lrint(std::min(share, 1.0) * white);
    if (is_wide) row.push_back(scaled >> 8);
    row.push_back(scaled & 255);
  };
  const auto put = [&](int y) {
    canvas.put_row(y, row.data());
    row.clear();
  };
  if (!header.is_text) {
    const size_t size = size_of(header.info.dtype);
    return each_binary_row(file, header, size * header.samples_in_row(), canvas,
                           [&](int y, Bytes bytes) {
                             for (size_t i = 0; i < bytes.size(); i += size)
                               append(big_endian(bytes.subspan(i, size)));
                             put(y);
                           });
  }
  Words words(header.data);
  for (int y = 0; y < header.info.height; ++y) {
    for (size_t i = 0; i < header.samples_in_row(); ++i) {
      const std::optional<uint32_t> sample = words.number<uint32_t>(header.is_bitmap ? 1 : 32);
      if (!sample) return canvas.ended_early("PNM", file);
      if (*sample > header.largest) {
        fail_data("expected PNM samples of up to {}, got {}", header.largest, *sample);
      }
      append(*sample);
    }
    put(y);
  }
}

class PnmCodec final : public ImageCodec {
 public:
  ImageInfo probe(Bytes file) const override { return read_pnm_header(file).info; }

  void decode(Bytes file, Canvas& canvas) const override {
    const PnmHeader header = read_pnm_header(file);
    if (header.info.dtype == DType::float32) return decode_floats(file, header, canvas);
    if (header.is_text) return decode_scaled(file, header, canvas);
    if (header.is_bitmap) return decode_as_stored(file, header, 1, canvas);
    if (header.largest == 255) return decode_as_stored(file, header, 8, canvas);
    if (header.largest == 65535 && (canvas.options().wide || header.info.channels == 1)) {
      return decode_as_stored(file, header, 16, canvas);
    }
    decode_scaled(file, header, canvas);
  }
};

}  // namespace

const ImageCodec& pnm_codec() {
  static constexpr PnmCodec kCodec;
  return kCodec;
}

}  // namespace feedline
