// The first frame of a GIF file.
#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <vector>

#include "codecs/image_codec.h"
#include "feedline/memory.h"

namespace feedline {
namespace {

constexpr int kLongestCode = 12;

struct Frame {
  ImageInfo info;  // Of the whole screen, grown to hold the frame.
  Window place;
  bool interlaced = false;
  Palette palette;
  uint8_t background = 0;
  int index_bits = 0;
  Bytes blocks;
};

Bytes take_color_table(ByteReader& reader, uint8_t flags) {
  return reader.take((flags & 0x80) != 0 ? size_t{6} << (flags & 7) : 0);
}

// Without colours, or with a grey ramp for them, Pillow takes every index as a level of grey.
bool is_gray_ramp(Bytes table) {
  for (size_t i = 0; i < table.size(); ++i) {
    if (table[i] != i / 3) return false;
  }
  return true;
}

// Returns the transparent index, if the last control block before the frame gives one.
std::optional<uint8_t> skip_to_frame(ByteReader& reader) {
  constexpr uint8_t kGraphicControl = 0xF9;
  std::optional<uint8_t> transparent;
  for (uint8_t kind = 0; (kind = reader.byte()) != ',';) {
    if (kind == ';') fail_data("expected a frame in the GIF file, got none");
    if (kind != '!') continue;
    const uint8_t label = reader.byte();
    Bytes block = reader.take(reader.byte());
    if (label == kGraphicControl && block.size() >= 4 && (block[0] & 1) != 0)
      transparent = block[3];
    while (!block.empty()) block = reader.take(reader.byte());
  }
  return transparent;
}

Frame read_first_frame(Bytes file) {
  ByteReader reader("GIF", file);
  reader.take(6);
  const auto word = [&] { return static_cast<int>(reader.little(2)); };
  const Window screen{0, 0, word(), word()};
  Bytes table = take_color_table(reader, reader.take(3)[0]);
  const std::optional<uint8_t> transparent = skip_to_frame(reader);

  Frame frame{.place = {word(), word(), word(), word()}};
  const uint8_t flags = reader.byte();
  frame.interlaced = (flags & 0x40) != 0;
  if (const Bytes own = take_color_table(reader, flags); !own.empty()) table = own;
  frame.index_bits = reader.byte();
  frame.blocks = reader.rest();
  if (frame.index_bits >= kLongestCode) {
    fail_data("expected GIF indices of up to 11 bits, got {}", frame.index_bits);
  }
  image_of_size(ImageFormat::gif, frame.place.width, frame.place.height);
  frame.info = {ImageFormat::gif, std::max(screen.width, frame.place.x + frame.place.width),
                std::max(screen.height, frame.place.y + frame.place.height),
                is_gray_ramp(table) ? 1 : 3};
  frame.info.has_palette = true;
  if (frame.info.channels == 1) frame.palette = Palette::gray_ramp(256);
  for (size_t i = 0; i < table.size(); ++i) frame.palette.colors[i / 3][i % 3] = table[i];
  if (transparent) {
    frame.info.transparency = Transparency::keyed;
    frame.palette.colors[*transparent][3] = 0;
    frame.background = *transparent;
  }
  return frame;
}

// Like Pillow, this leaves out a block that is cut short.
std::vector<uint8_t> join_blocks(Bytes blocks) {
  std::vector<uint8_t> joined;
  joined.reserve(blocks.size());
  while (!blocks.empty() && blocks[0] != 0 && blocks[0] < blocks.size()) {
    joined.insert(joined.end(), &blocks[1], &blocks[blocks[0]] + 1);
    blocks = blocks.subspan(1 + blocks[0]);
  }
  return joined;
}

struct Expanded {
  size_t count = 0;
  bool is_damaged = false;
};

// Every LZW string has been written before, so the table holds just where.
Expanded expand(Bytes codes, int index_bits, std::span<uint8_t> out) {
  struct String {
    uint32_t start, length;
  };
  std::array<String, 1 << kLongestCode> table;
  const uint32_t clear = 1U << index_bits, end = clear + 1;
  uint32_t next = end + 1, held = 0, previous_length = 0;
  int code_bits = index_bits + 1, held_bits = 0;
  size_t written = 0;
  for (auto in = codes.begin(); written < out.size();) {
    for (; held_bits < code_bits; held_bits += 8) {
      if (in == codes.end()) return {written};
      held |= uint32_t{*in++} << held_bits;
    }
    const uint32_t code = held & ((1U << code_bits) - 1);
    held >>= code_bits;
    held_bits -= code_bits;
    if (code == end) break;
    if (code == clear) {
      next = end + 1;
      code_bits = index_bits + 1;
      previous_length = 0;
      continue;
    }
    if (previous_length > 0 && next < table.size()) {
      table[next++] = {static_cast<uint32_t>(written - previous_length), previous_length + 1};
      if (next == 1U << code_bits && code_bits < kLongestCode) ++code_bits;
    }
    if (code >= next) return {written, true};
    if (code < clear) {
      out[written++] = code;
      previous_length = 1;
      continue;
    }
    // The newest string ends with its own first index, which is not there until it is copied.
    const auto [start, length] = table[code];
    previous_length = std::min<size_t>(length, out.size() - written);
    std::memcpy(&out[written], &out[start], previous_length - 1);
    written += previous_length;
    out[written - 1] = out[start + previous_length - 1];
  }
  return {written};
}

class GifCodec final : public ImageCodec {
 public:
  ImageInfo probe(Bytes file) const override { return read_first_frame(file).info; }

  void decode(Bytes file, Canvas& canvas) const override {
    const Frame frame = read_first_frame(file);
    const Window place = frame.place;
    const size_t count = size_t{1} * place.width * place.height;
    const Buffer buffer = allocate(Memory::host, count);
    const std::span indices(reinterpret_cast<uint8_t*>(buffer.get()), count);
    const Expanded expanded = expand(join_blocks(frame.blocks), frame.index_bits, indices);
    if (expanded.is_damaged && !canvas.options().allow_truncated) {
      fail_data("expected a valid GIF file, got damaged pixel data");
    }
    if (expanded.count < count) canvas.ended_early("GIF", file);

    canvas.start({.model = ColorModel::indexed, .palette = &frame.palette});
    if (expanded.count < size_t{1} * frame.info.width * frame.info.height) {
      canvas.fill(frame.background);
    }
    static constexpr Columns kInOrder[1] = {}, kInterlaced[] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}};
    Bytes rest = indices.first(expanded.count);
    for (const Columns& rows :
         frame.interlaced ? std::span<const Columns>(kInterlaced) : kInOrder) {
      for (int64_t y = rows.first; y < place.height && !rest.empty(); y += rows.step) {
        const auto present = std::min<int64_t>(place.width, std::ssize(rest));
        canvas.put_row(place.y + y, rest.data(), {place.x, 1, present});
        rest = rest.subspan(present);
      }
    }
  }
};

}  // namespace

const ImageCodec& gif_codec() {
  static constexpr GifCodec kCodec;
  return kCodec;
}

}  // namespace feedline
