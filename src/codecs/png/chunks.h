// The chunks of a PNG file, walked so as to accept what Pillow accepts.
#pragma once

#include <optional>
#include <string_view>

#include "codecs/bytes.h"

namespace feedline::png {

inline constexpr size_t kFirstChunk = 8;

struct Chunk {
  std::string_view type;
  Bytes body;  ///< As much of it as the file holds.
  size_t body_end = 0;

  size_t next() const { return body_end + 4; }
};

/// Nothing if the file ends there, or holds no chunk's name.
std::optional<Chunk> chunk_at(Bytes file, size_t start);

enum ColorType : uint8_t { kGray = 0, kRgb = 2, kIndexed = 3, kGrayAlpha = 4, kRgbAlpha = 6 };

struct Header {
  uint32_t width = 0;
  uint32_t height = 0;
  int depth = 0;
  int color_type = kGray;
  int channels = 0;
  bool interlaced = false;
  Bytes palette;
  Bytes transparency;  ///< Alphas for the palette, or a colour with two bytes for each channel.
  std::string_view damaged_chunk;  ///< An optional one whose checksum is wrong.
  size_t first_data = 0;
};

/// Like Pillow, this verifies the checksums before the pixel data and no others.
Header read_header(Bytes file);

[[noreturn]] void fail_checksum(std::string_view chunk);

/// Whether the file ends inside one of the chunks from `position` on. It may end between them.
bool is_trailer_cut(Bytes file, size_t position);

}  // namespace feedline::png
