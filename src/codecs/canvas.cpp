#include "codecs/canvas.h"

#include <algorithm>
#include <cstring>

#include "codecs/bytes.h"

namespace feedline {
namespace {

void unpack(const uint8_t* row, int bits, size_t first, size_t count, int factor, uint8_t* out) {
  const int largest = (1 << bits) - 1;
  for (size_t i = 0, bit = first * bits; i < count; ++i, bit += bits) {
    out[i] = (row[bit / 8] >> (8 - bits - bit % 8) & largest) * factor;
  }
}

void take_every_second(const uint8_t* in, size_t count, uint8_t* out) {
  for (size_t i = 0; i < count; ++i) out[i] = in[2 * i];
}

void swap_pairs(const uint8_t* in, size_t count, uint8_t* out) {
  for (size_t i = 0; i < 2 * count; i += 2) {
    out[i] = in[i + 1];
    out[i + 1] = in[i];
  }
}

}  // namespace

void Canvas::start(const PixelLayout& layout) {
  layout_ = layout;
  const int channels = decoded_channels(info_, options_);
  const DType dtype = decoded_dtype(info_, options_);
  recoloring_ = {layout.model, layout.channels, layout.palette, dtype, options_.type, channels};
  if (options_.indices) recoloring_.model = ColorModel::gray;
  pixel_bytes_ = static_cast<size_t>(channels) * size_of(dtype);
  samples_.resize(size_t{1} * window_.width * layout.channels * size_of(dtype));
  if (options_.allow_truncated) fill();
}

void Canvas::fill(uint8_t index) {
  std::ranges::fill(samples_, index);
  recolor(recoloring_, samples_.data(), window_.width, pixels_);
  const size_t row_bytes = window_.width * pixel_bytes_;
  for (int y = 1; y < window_.height; ++y) std::memcpy(pixels_ + y * row_bytes, pixels_, row_bytes);
}

// Samples of the output's type, in the machine's byte order, with zero for black.
const uint8_t* Canvas::plain_samples(const uint8_t* row, size_t first, size_t count) {
  uint8_t* const out = samples_.data();
  const bool is_label =
      layout_.model == ColorModel::indexed || (options_.indices && layout_.bits == 1);
  const int white = is_label ? (1 << layout_.bits) - 1 : 255;
  const uint8_t* in = out;
  if (layout_.bits < 8) {
    unpack(row, layout_.bits, first, count, white / ((1 << layout_.bits) - 1), out);
  } else if (layout_.bits == 16 && recoloring_.dtype == DType::uint8) {
    take_every_second(row + 2 * first + (layout_.big_endian ? 0 : 1), count, out);
  } else if (layout_.big_endian) {
    swap_pairs(row + 2 * first, count, out);
  } else {
    in = row + first * (layout_.bits / 8);
  }
  if (!layout_.inverted) return in;
  for (size_t i = 0; i < count; ++i) out[i] = i % layout_.channels == 0 ? white - in[i] : in[i];
  return out;
}

void Canvas::put_row(int64_t y, const uint8_t* row, Columns columns) {
  if (y < window_.y || y - window_.y >= window_.height) return;
  const int64_t first = columns.before(window_.x);
  const int64_t count = std::min(columns.before(window_.x + window_.width), columns.count) - first;
  if (count <= 0) return;
  const uint8_t* samples = plain_samples(row, first * layout_.channels, count * layout_.channels);
  const int64_t x = columns.first + first * columns.step;
  uint8_t* out = pixels_ + ((y - window_.y) * window_.width + x - window_.x) * pixel_bytes_;
  if (columns.step == 1) return recolor(recoloring_, samples, count, out);

  spaced_.resize(count * pixel_bytes_);
  recolor(recoloring_, samples, count, spaced_.data());
  for (size_t byte = 0; byte < pixel_bytes_; ++byte) {
    const uint8_t* in = &spaced_[byte];
    const size_t size = pixel_bytes_;
    for (int64_t i = 0; i < count; ++i) out[byte + i * columns.step * size] = in[i * size];
  }
}

void Canvas::ended_early(std::string_view format, Bytes file) const {
  if (!options_.allow_truncated) fail_truncated(format, file);
}

}  // namespace feedline
