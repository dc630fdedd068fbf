// PNG files. Of an animation, this gives the image that viewers without animation show.
#include <algorithm>
#include <cstring>
#include <vector>

#include "codecs/image_codec.h"
#include "codecs/png/chunks.h"
#include "codecs/png/inflate.h"
#include "codecs/png/unfilter.h"

namespace feedline::png {
namespace {

class Painter {
 public:
  Painter(const Header& header, Canvas& canvas)
      : header_(header),
        canvas_(canvas),
        pixel_bytes_(std::max(1, header.channels * header.depth / 8)) {
    PixelLayout layout{header.channels < 3 ? ColorModel::gray : ColorModel::rgb,
                       header.channels,
                       header.depth,
                       header.depth == 16,
                       false,
                       &palette_};
    if (header.color_type == kIndexed) {
      layout.model = ColorModel::indexed;
      read_palette();
    } else if (canvas.options().alpha && !header.transparency.empty()) {
      read_key(layout);
    }
    canvas.start(layout);
  }

  // The rows below the window, and the pixels to its right, need not be restored.
  void paint(const Pass& pass, uint8_t* rows, int64_t count) {
    const Window window = canvas_.window();
    count = std::min(count, pass.rows.before(window.y + window.height));
    const int64_t columns = pass.columns.before(window.x + window.width);
    if (count == 0 || columns == 0) return;
    const size_t length = (columns * header_.channels * header_.depth + 7) / 8;
    const std::vector<uint8_t> zeros(length);
    for (int64_t first = 0; first < count; first += kRowsAtOnce) {
      const int group = static_cast<int>(std::min<int64_t>(kRowsAtOnce, count - first));
      uint8_t* const top = rows + first * pass.stride;
      unfilter(top, pass.stride, group, first == 0 ? zeros.data() : top - pass.stride + 1, length,
               pixel_bytes_);
      for (int i = 0; i < group; ++i) {
        const uint8_t* row = top + i * pass.stride + 1;
        canvas_.put_row(pass.rows.first + (first + i) * pass.rows.step,
                        key_.empty() ? row : with_alpha(row, columns), pass.columns);
      }
    }
  }

 private:
  void read_palette() {
    for (size_t i = 0; i < palette_.colors.size(); ++i) {
      auto& color = palette_.colors[i];
      if (i < header_.palette.size() / 3) std::memcpy(color.data(), &header_.palette[3 * i], 3);
      if (i < header_.transparency.size()) color[3] = header_.transparency[i];
    }
  }

  void read_key(PixelLayout& layout) {
    if (header_.depth < 8) {
      layout.model = ColorModel::indexed;
      palette_ = Palette::gray_ramp(1 << header_.depth);
      palette_.colors[header_.transparency[1]][3] = 0;
      return;
    }
    for (int i = 0; i < 2 * header_.channels; ++i) {
      if (header_.depth == 16 || i % 2 == 1) key_.push_back(header_.transparency[i]);
    }
    ++layout.channels;
  }

  const uint8_t* with_alpha(const uint8_t* row, int64_t columns) {
    keyed_row_.clear();
    for (int64_t x = 0; x < columns; ++x, row += pixel_bytes_) {
      keyed_row_.insert(keyed_row_.end(), row, row + pixel_bytes_);
      const bool is_clear = std::equal(key_.begin(), key_.end(), row);
      keyed_row_.resize(keyed_row_.size() + header_.depth / 8, is_clear ? 0 : 255);
    }
    return keyed_row_.data();
  }

  const Header& header_;
  Canvas& canvas_;
  int pixel_bytes_;
  Palette palette_;
  std::vector<uint8_t> key_, keyed_row_;
};

class PngCodec final : public ImageCodec {
 public:
  ImageInfo probe(Bytes file) const override {
    const Header header = read_header(file);
    ImageInfo info = image_of_size(ImageFormat::png, header.width, header.height);
    info.has_palette = header.color_type == kIndexed;
    info.channels = info.has_palette ? 3 : header.channels;
    if (header.depth == 16) info.dtype = DType::uint16;
    if (header.channels % 2 == 0) info.transparency = Transparency::channel;
    if (!header.transparency.empty()) info.transparency = Transparency::keyed;
    return info;
  }

  void decode(Bytes file, Canvas& canvas) const override {
    const bool is_strict = !canvas.options().allow_truncated;
    const Header header = read_header(file);
    if (is_strict && !header.damaged_chunk.empty()) fail_checksum(header.damaged_chunk);
    const std::vector<Pass> passes = passes_of(header);
    const FilteredRows filtered = inflate_rows(file, header, passes);
    if (is_strict && !filtered.fault.empty()) {
      fail_data("expected a valid PNG file, got this fault: {}", filtered.fault);
    }

    Painter painter(header, canvas);
    size_t needed = 0;
    for (const Pass& pass : passes) needed += pass.rows.count * pass.stride;
    if (filtered.size < needed) canvas.fill();  // Pillow takes data that ends between two rows.
    std::span rest(reinterpret_cast<uint8_t*>(filtered.bytes.get()), filtered.size);
    for (const Pass& pass : passes) {
      const auto present = std::min<int64_t>(pass.rows.count, rest.size() / pass.stride);
      int64_t valid = 0;
      while (valid < present && rest[valid * pass.stride] <= kPaeth) ++valid;
      if (is_strict && valid < present) {
        fail_data("expected a PNG filter from 0 to 4, got {}", rest[valid * pass.stride]);
      }
      painter.paint(pass, rest.data(), valid);
      if (valid < pass.rows.count) break;
      rest = rest.subspan(valid * pass.stride);
    }
  }

  Orientation orientation(Bytes file) const override {
    Bytes exif, xmp;
    for (auto chunk = chunk_at(file, kFirstChunk); chunk; chunk = chunk_at(file, chunk->next())) {
      if (chunk->type == "IEND") break;
      if (chunk->type == "eXIf") exif = chunk->body;
      if (chunk->type == "iTXt" && as_text(chunk->body).starts_with("XML:com.adobe.xmp")) {
        xmp = chunk->body;
      }
    }
    return orientation_in_metadata(exif, xmp);
  }
};

}  // namespace
}  // namespace feedline::png

const feedline::ImageCodec& feedline::png_codec() {
  static constexpr png::PngCodec kCodec;
  return kCodec;
}
