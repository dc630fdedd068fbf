#include "codecs/png/chunks.h"

#include <libdeflate.h>

#include <algorithm>

namespace feedline::png {
namespace {

constexpr size_t kChunkHeadSize = 8;
constexpr size_t kHeaderSize = 13;

// Zero for a pair that does not exist.
int channels_of(int color_type, int depth) {
  const bool is_packed = depth == 1 || depth == 2 || depth == 4;
  const bool is_whole = depth == 8 || depth == 16;
  switch (color_type) {
    case kGray:
      return is_packed || is_whole ? 1 : 0;
    case kIndexed:
      return is_packed || depth == 8 ? 1 : 0;
    case kGrayAlpha:
      return is_whole ? 2 : 0;
    case kRgb:
      return is_whole ? 3 : 0;
    case kRgbAlpha:
      return is_whole ? 4 : 0;
    default:
      return 0;
  }
}

Header read_image_header(Bytes body) {
  if (body.size() < kHeaderSize) {
    fail_data("expected a PNG header of {} bytes, got {}", kHeaderSize, body.size());
  }
  const int depth = body[8], color_type = body[9];
  const int channels = channels_of(color_type, depth);
  if (channels == 0) {
    fail_data("expected a valid PNG colour type and depth, got type {} with {} bits", color_type,
              depth);
  }
  if (body[11] != 0) fail_data("expected PNG filter method 0, got {}", body[11]);
  return {big_endian(body.first(4)),
          big_endian(body.subspan(4, 4)),
          depth,
          color_type,
          channels,
          body[12] != 0};
}

bool suits_as_transparency(const Header& header, Bytes body) {
  if (header.color_type == kIndexed) return true;
  return (header.color_type == kGray || header.color_type == kRgb) &&
         body.size() >= size_t{2} * header.channels;
}

}  // namespace

std::optional<Chunk> chunk_at(Bytes file, size_t start) {
  if (start + kChunkHeadSize > file.size()) return std::nullopt;
  const std::string_view type = as_text(file.subspan(start + 4, 4));
  const auto is_name_character = [](char c) {
    return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_';
  };
  if (!std::ranges::all_of(type, is_name_character)) return std::nullopt;
  const size_t length = big_endian(file.subspan(start, 4));
  const Bytes rest = file.subspan(start + kChunkHeadSize);
  return Chunk{type, rest.first(std::min(length, rest.size())), start + kChunkHeadSize + length};
}

void fail_checksum(std::string_view chunk) {
  fail_data("expected a valid checksum in the PNG chunk {}, got a wrong one", chunk);
}

Header read_header(Bytes file) {
  Header header;
  for (size_t position = kFirstChunk;;) {
    if (position + kChunkHeadSize > file.size()) fail_truncated("PNG", file);
    const std::optional<Chunk> chunk = chunk_at(file, position);
    if (!chunk) fail_data("expected a PNG chunk at byte {}, got damaged data", position);
    if (chunk->type == "IEND") fail_data("expected pixel data in the PNG file, got none");
    if (chunk->type == "IDAT") {
      if (header.channels == 0) fail_data("expected a PNG header, got pixel data");
      header.first_data = position;
      return header;
    }
    position = chunk->next();
    if (position > file.size()) fail_truncated("PNG", file);
    if (libdeflate_crc32(0, chunk->body.data() - 4, 4 + chunk->body.size()) !=
        big_endian(file.subspan(chunk->body_end, 4))) {
      const bool is_optional = (chunk->type[0] & 0x20) != 0;
      if (!is_optional) fail_checksum(chunk->type);
      header.damaged_chunk = chunk->type;
    }
    if (chunk->type == "IHDR") header = read_image_header(chunk->body);
    if (chunk->type == "PLTE") header.palette = chunk->body;
    if (chunk->type == "tRNS" && suits_as_transparency(header, chunk->body)) {
      header.transparency = chunk->body;
    }
  }
}

bool is_trailer_cut(Bytes file, size_t position) {
  while (const std::optional<Chunk> chunk = chunk_at(file, position)) {
    if (chunk->type == "IEND" || chunk->type == "fcTL") return false;
    if (chunk->body_end > file.size()) return true;
    position = chunk->next();
  }
  return false;
}

}  // namespace feedline::png
