#include "codecs/png.h"

#include <png.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>
#include <cstring>
#include <new>
#include <optional>

#include "codecs/color.h"
#include "core/fail.h"

namespace feedline::png {
namespace {

constexpr size_t kChunkHeadSize = 8;
constexpr size_t kChecksumSize = 4;
constexpr size_t kHeaderSize = 13;

struct Chunk {
  std::string_view type;
  Bytes body;  ///< As much of it as the file holds.
  size_t start = 0;
  size_t body_end = 0;

  size_t next() const { return body_end + kChecksumSize; }
};

struct Header {
  int width = 0;
  int height = 0;
  int depth = 0;
  int color_type = 0;
  bool interlaced = false;
  Bytes palette;
  size_t first_data = 0;
};

[[noreturn]] void fail_truncated(Bytes file) {
  fail_data("expected a whole PNG file, got one that is truncated at {} bytes", file.size());
}

std::optional<Chunk> chunk_at(Bytes file, size_t start) {
  if (start + kChunkHeadSize > file.size()) return std::nullopt;
  const std::string_view type(reinterpret_cast<const char*>(&file[start + 4]), 4);
  const auto is_name_character = [](char c) {
    return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_';
  };
  if (!std::ranges::all_of(type, is_name_character)) return std::nullopt;
  const size_t length = png_get_uint_32(&file[start]);
  const Bytes rest = file.subspan(start + kChunkHeadSize);
  return Chunk{type, rest.first(std::min(length, rest.size())), start,
               start + kChunkHeadSize + length};
}

bool is_valid_depth(int color_type, int depth) {
  const bool packed = depth == 1 || depth == 2 || depth == 4;
  switch (color_type) {
    case PNG_COLOR_TYPE_GRAY:
      return packed || depth == 8 || depth == 16;
    case PNG_COLOR_TYPE_PALETTE:
      return packed || depth == 8;
    case PNG_COLOR_TYPE_RGB:
    case PNG_COLOR_TYPE_GRAY_ALPHA:
    case PNG_COLOR_TYPE_RGB_ALPHA:
      return depth == 8 || depth == 16;
    default:
      return false;
  }
}

Header read_image_header(Bytes body) {
  if (body.size() < kHeaderSize) {
    fail_data("expected a PNG header of {} bytes, got {}", kHeaderSize, body.size());
  }
  const uint32_t width = png_get_uint_32(&body[0]);
  const uint32_t height = png_get_uint_32(&body[4]);
  if (std::min(width, height) == 0 || std::max(width, height) > PNG_UINT_31_MAX) {
    fail_data("expected a PNG image with a valid size, got {}x{}", width, height);
  }
  if (!is_valid_depth(body[9], body[8])) {
    fail_data("expected a valid PNG colour type and depth, got type {} with {} bits", body[9],
              body[8]);
  }
  if (body[11] != 0) fail_data("expected PNG filter method 0, got {}", body[11]);
  return {static_cast<int>(width), static_cast<int>(height), body[8], body[9], body[12] != 0};
}

// Like Pillow, this verifies the checksums before the pixel data and no others.
Header read_header(Bytes file) {
  Header header;
  for (size_t position = kSignature.size();;) {
    if (position + kChunkHeadSize > file.size()) fail_truncated(file);
    const std::optional<Chunk> chunk = chunk_at(file, position);
    if (!chunk) fail_data("expected a PNG chunk at byte {}, got damaged data", position);
    if (chunk->type == "IEND") fail_data("expected pixel data in the PNG file, got none");
    if (chunk->type == "IDAT") {
      if (header.width == 0) fail_data("expected a PNG header, got pixel data");
      header.first_data = position;
      return header;
    }
    position = chunk->next();
    if (position > file.size()) fail_truncated(file);
    if (crc32_z(0, &file[chunk->start + 4], 4 + chunk->body.size()) !=
        png_get_uint_32(&file[chunk->body_end])) {
      fail_data("expected a valid checksum in the PNG chunk {}, got a wrong one", chunk->type);
    }
    if (chunk->type == "IHDR") header = read_image_header(chunk->body);
    if (chunk->type == "PLTE" && header.color_type == PNG_COLOR_TYPE_PALETTE) {
      header.palette = chunk->body;
    }
  }
}

// The file may end between the chunks that follow the pixels, but not inside one.
void check_trailer(Bytes file, size_t position) {
  while (const std::optional<Chunk> chunk = chunk_at(file, position)) {
    if (chunk->type == "IEND" || chunk->type == "fcTL") return;
    if (chunk->body_end > file.size()) fail_truncated(file);
    position = chunk->next();
  }
}

// Feeds libpng a header of our making and the pixel data, and copies the window out of its rows.
// libpng reports errors by a long jump, so no frame below `decode` may own anything.
class Decoder {
 public:
  Decoder(const Header& header, Window window, int channels, uint8_t* pixels)
      : header_(header), window_(window), channels_(channels), pixels_(pixels) {
    if (is_indexed()) {
      std::copy_n(header.palette.begin(), std::min(header.palette.size() / 3 * 3, palette_.size()),
                  palette_.begin());
    }
    for (int pass = 0; pass < (header.interlaced ? PNG_INTERLACE_ADAM7_PASSES : 1); ++pass) {
      const Grid grid = grid_of(pass);
      if (header.width > grid.x) rows_left_ += grid.rows_before(header.height);
    }
    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning);
    info_ = png_create_info_struct(png_);
  }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  void decode(Bytes file) {
    if (info_ == nullptr) throw std::bad_alloc();
    if (setjmp(on_error_) != 0) {
      fail_data("expected a valid PNG file, got this fault: {}", message_);
    }
    start();
    check_trailer(file, feed_pixel_data(file));
  }

 private:
  // The pixels that one pass of an interlaced image holds.
  struct Grid {
    int x = 0, y = 0, step_x = 1, step_y = 1;

    int64_t columns_before(int64_t column) const { return (column - x + step_x - 1) / step_x; }
    int64_t rows_before(int64_t row) const { return (row - y + step_y - 1) / step_y; }
  };

  Grid grid_of(int pass) const {
    if (!header_.interlaced) return {};
    return {PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass), PNG_PASS_COL_OFFSET(pass),
            PNG_PASS_ROW_OFFSET(pass)};
  }

  bool is_indexed() const { return header_.color_type == PNG_COLOR_TYPE_PALETTE; }

  static Decoder& self(png_structp png) { return *static_cast<Decoder*>(png_get_error_ptr(png)); }

  static void on_error(png_structp png, const char* message) {
    on_warning(png, message);
    std::longjmp(self(png).on_error_, 1);
  }

  static void on_warning(png_structp png, const char* message) {
    std::snprintf(self(png).message_, sizeof(message_), "%s", message);
  }

  void feed(const void* bytes, size_t count) {
    png_process_data(png_, info_, static_cast<png_bytep>(const_cast<void*>(bytes)), count);
  }

  void feed_chunk(const char* type, Bytes body) {
    uint8_t head[kChunkHeadSize];
    png_save_uint_32(head, body.size());
    std::memcpy(head + 4, type, 4);
    feed(head, sizeof(head));
    feed(body.data(), body.size());
    constexpr uint8_t kIgnoredChecksum[kChecksumSize] = {};
    feed(kIgnoredChecksum, kChecksumSize);
  }

  void start() {
    png_set_crc_action(png_, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_option(png_, PNG_MAXIMUM_INFLATE_WINDOW, PNG_OPTION_ON);
    png_set_progressive_read_fn(
        png_, nullptr, [](png_structp png, png_infop) { self(png).choose_row_format(); },
        [](png_structp png, png_bytep row, png_uint_32 number, int pass) {
          self(png).take_row(row, number, pass);
        },
        nullptr);
    uint8_t body[kHeaderSize] = {};
    png_save_uint_32(body, header_.width);
    png_save_uint_32(body + 4, header_.height);
    body[8] = header_.depth;
    // Indices are laid out like grey samples, and we look them up ourselves.
    body[9] = is_indexed() ? PNG_COLOR_TYPE_GRAY : header_.color_type;
    body[12] = header_.interlaced;
    feed(kSignature.data(), kSignature.size());
    feed_chunk("IHDR", body);
  }

  void choose_row_format() {
    if (is_indexed()) {
      png_set_packing(png_);
    } else if (header_.depth < 8) {
      png_set_expand_gray_1_2_4_to_8(png_);
    }
    png_set_strip_16(png_);
    if (channels_ != 4) png_set_strip_alpha(png_);
    png_read_update_info(png_, info_);
  }

  // Returns the position after the chunk that completes the image.
  size_t feed_pixel_data(Bytes file) {
    constexpr size_t kPieceSize = 65536;
    size_t position = header_.first_data;
    while (rows_left_ > 0) {
      const std::optional<Chunk> chunk = chunk_at(file, position);
      if (!chunk || chunk->type != "IDAT") {
        if (position + kChunkHeadSize > file.size()) fail_truncated(file);
        fail_data("expected {} more rows in the PNG file, got damaged or truncated pixel data",
                  rows_left_);
      }
      for (Bytes rest = chunk->body; !rest.empty() && rows_left_ > 0;) {
        const size_t size = std::min(rest.size(), kPieceSize);
        feed_chunk("IDAT", rest.first(size));
        rest = rest.subspan(size);
      }
      position = chunk->next();
    }
    return position;
  }

  void take_row(const uint8_t* row, int64_t number, int pass) {
    --rows_left_;
    const Grid grid = grid_of(pass);
    const int64_t y = grid.y + number * grid.step_y - window_.y;
    if (y < 0 || y >= window_.height) return;
    const int64_t first = grid.columns_before(window_.x);
    const int64_t end = grid.columns_before(window_.x + window_.width);
    const int stored = png_get_channels(png_, info_);
    uint8_t* out = pixels_ + y * window_.width * channels_;
    if (!is_indexed() && grid.step_x == 1) {
      return convert_channels(row + first * stored, stored, end - first, out, channels_);
    }
    for (int64_t i = first; i < end; ++i) {
      const uint8_t* pixel = is_indexed() ? &palette_[3 * row[i]] : row + i * stored;
      convert_channels(pixel, is_indexed() ? 3 : stored, 1,
                       out + (grid.x + i * grid.step_x - window_.x) * channels_, channels_);
    }
  }

  Header header_;
  Window window_;
  int channels_;
  uint8_t* pixels_;
  std::array<uint8_t, 3 * 256> palette_ = {};
  int64_t rows_left_ = 0;
  png_structp png_ = nullptr;
  png_infop info_ = nullptr;
  std::jmp_buf on_error_;
  char message_[200] = {};
};

}  // namespace

ImageInfo probe(Bytes file) {
  const Header header = read_header(file);
  const int channels = header.color_type == PNG_COLOR_TYPE_RGB_ALPHA ? 4
                       : header.color_type & PNG_COLOR_MASK_COLOR    ? 3
                                                                     : 1;
  return {ImageFormat::png, header.width, header.height, channels};
}

void decode(Bytes file, Window window, int channels, uint8_t* pixels) {
  Decoder(read_header(file), window, channels, pixels).decode(file);
}

}  // namespace feedline::png
