#include "codecs/jpeg/header.h"

#include <algorithm>
#include <cstring>
#include <limits>
#include <optional>
#include <string_view>
#include <utility>

#include "codecs/bytes.h"

namespace feedline::jpeg {
namespace {

enum Marker : uint8_t {
  kBaselineFrame = 0xC0,
  kExtendedFrame = 0xC1,
  kProgressiveFrame = 0xC2,
  kHuffmanTables = 0xC4,
  kReserved = 0xC8,
  kArithmeticTables = 0xCC,
  kLastFrame = 0xCF,
  kFirstRestart = 0xD0,
  kLastRestart = 0xD7,
  kStartOfImage = 0xD8,
  kEndOfImage = 0xD9,
  kStartOfScan = 0xDA,
  kQuantizationTables = 0xDB,
  kRestartInterval = 0xDD,
  kJfif = 0xE0,
  kAdobe = 0xEE,
  kLastApplication = 0xEF,
  kComment = 0xFE,
};

constexpr int kMaxSide = 65500;  // libjpeg-turbo's limit.
constexpr int kTableSlots = 4;
constexpr size_t kMaxScans = 256;

int read_16(const uint8_t* bytes) { return bytes[0] << 8 | bytes[1]; }

bool starts_with(Bytes bytes, std::string_view text) { return as_text(bytes).starts_with(text); }

bool is_frame(int marker) {
  return marker >= kBaselineFrame && marker <= kLastFrame && marker != kHuffmanTables &&
         marker != kReserved && marker != kArithmeticTables;
}

bool is_valid_huffman_table(const uint8_t* counts, bool is_dc) {
  int next_code = 0;
  int symbols = 0;
  for (int length = 1; length <= 16; ++length) {
    next_code = 2 * next_code + counts[length - 1];
    symbols += counts[length - 1];
    if (next_code >= 1 << length) return false;
  }
  return !is_dc || std::all_of(counts + 16, counts + 16 + symbols, [](int s) { return s <= 15; });
}

// Symbol 0 means "no change" in a DC table and "end of block" in an AC table.
int length_of_symbol_zero(const uint8_t* counts) {
  const uint8_t* symbols = counts + 16;
  for (int length = 1; length <= 16; ++length) {
    const uint8_t* end = symbols + counts[length - 1];
    if (std::find(symbols, end, 0) != end) return length;
    symbols = end;
  }
  return 0;
}

class Parser {
 public:
  // With `scans` to fill, it is progressive files that count as plain.
  explicit Parser(Bytes file, std::vector<Scan>* scans = nullptr) : file_(file), scans_(scans) {}

  Header parse() {
    if (!starts_with(file_, "\xFF\xD8")) fail_data("expected a JPEG start marker, got other data");
    const bool reached_scan = read_segments();
    if (!saw_frame_) {
      fail_data("expected a JPEG frame header, got {}",
                reached_scan ? "a scan" : "the end of the file (it is truncated or damaged)");
    }
    if (header_.width == 0 || header_.height == 0) {
      fail_data("expected a JPEG image with pixels, got {}x{}", header_.width, header_.height);
    }
    header_.color_space = color_space();
    header_.plain = reached_scan && !odd_ && file_.size() <= std::numeric_limits<uint32_t>::max();
    if (header_.plain && !scans_) header_.blank_mcu_bits = blank_mcu_bits();
    return header_;
  }

  // Goes on after `parse`, and returns whether all is plain up to the end of the image.
  bool read_later_scans() {
    for (int previous = kStartOfScan; scans_->size() <= kMaxScans;) {
      const size_t start = position_;
      const int marker = next_marker().value_or(0);
      if (marker == 0) return false;
      if (previous == kStartOfScan)
        scans_->back().data = file_.subspan(start, position_ - 2 - start);
      if (marker == kEndOfImage) return true;
      if (marker != kStartOfScan && marker != kHuffmanTables && marker != kComment) return false;
      if (!take_segment(marker) || odd_) return false;
      previous = marker;
    }
    return false;
  }

 private:
  // Skips junk, fill bytes and stuffed zeros.
  std::optional<int> next_marker() {
    for (; position_ + 1 < file_.size(); ++position_) {
      const void* found = std::memchr(&file_[position_], 0xFF, file_.size() - 1 - position_);
      if (found == nullptr) break;
      position_ = static_cast<const uint8_t*>(found) - file_.data();
      const int code = file_[position_ + 1];
      if (code != 0 && code != 0xFF) {
        position_ += 2;
        return code;
      }
    }
    return std::nullopt;
  }

  bool read_segments() {
    while (const std::optional<int> marker = next_marker()) {
      if (*marker >= kFirstRestart && *marker <= kLastRestart) continue;
      if (*marker < kBaselineFrame || *marker == kStartOfImage || *marker == kEndOfImage) {
        odd_ = true;
        continue;
      }
      if (!take_segment(*marker)) return false;
      if (*marker == kStartOfScan) return true;
    }
    return false;
  }

  // Returns whether the file holds all of it.
  bool take_segment(int marker) {
    if (file_.size() - position_ < 2) return false;
    const size_t stated = read_16(&file_[position_]);
    const size_t length = std::max<size_t>(stated, 2);
    if (file_.size() - position_ < length) return false;
    const Bytes body = file_.subspan(position_ + 2, length - 2);
    position_ += length;
    if (!read_segment(marker, body) || stated < 2) odd_ = true;
    return true;
  }

  // This and the functions that it calls return whether the segment suits a plain file.
  bool read_segment(int marker, Bytes body) {
    if (is_frame(marker)) return read_frame(marker, body);
    switch (marker) {
      case kHuffmanTables:
        return read_huffman_tables(body);
      case kQuantizationTables:
        return read_quantization_tables(body);
      case kStartOfScan:
        return scans_ ? read_progressive_scan(body) : read_scan(body);
      case kRestartInterval:
        if (body.size() != 2) return false;
        header_.restart_interval = read_16(body.data());
        return true;
      case kJfif:
        if (!starts_with(body, "JFIF")) return true;
        if (body.size() < 14) return false;
        saw_jfif_ |= body[4] == 0;
        return true;
      case kAdobe:
        if (!starts_with(body, "Adobe")) return true;
        if (body.size() < 12) return false;
        adobe_transform_ = body[11];
        return true;
      default:
        return marker == kComment || (marker >= kJfif && marker <= kLastApplication);
    }
  }

  bool read_frame(int marker, Bytes body) {
    if (saw_frame_ || body.size() < 6) return false;
    saw_frame_ = true;
    header_.precision = body[0];
    header_.height = read_16(&body[1]);
    header_.width = read_16(&body[3]);
    const size_t count = header_.component_count = body[5];
    if (count > std::size(header_.components) || body.size() != 6 + 3 * count) return false;
    for (size_t i = 0; i < count; ++i) {
      const uint8_t* entry = &body[6 + 3 * i];
      const int horizontal = entry[1] >> 4;
      const int vertical = entry[1] & 15;
      ids_[i] = entry[0];
      quantization_slots_[i] = entry[2];
      if (horizontal < 1 || horizontal > 4 || vertical < 1 || vertical > 4) return false;
      if (count == 1) continue;
      header_.components[i].horizontal = horizontal;
      header_.components[i].vertical = vertical;
      header_.max_horizontal = std::max<int>(header_.max_horizontal, horizontal);
      header_.max_vertical = std::max<int>(header_.max_vertical, vertical);
    }
    const bool expected = scans_ ? marker == kProgressiveFrame : marker <= kExtendedFrame;
    return expected && header_.precision == 8 && (count == 1 || count == 3) &&
           header_.width <= kMaxSide && header_.height <= kMaxSide && has_plain_sampling();
  }

  bool has_plain_sampling() const {
    int blocks = 0;
    for (const Component& component : std::span(header_.components, header_.component_count)) {
      if (header_.max_horizontal % component.horizontal != 0) return false;
      if (header_.max_vertical % component.vertical != 0) return false;
      blocks += component.horizontal * component.vertical;
    }
    return blocks <= kMaxBlocksInMcu;
  }

  bool read_huffman_tables(Bytes body) {
    while (body.size() > 16) {
      const int kind = body[0] >> 4;
      const int slot = body[0] & 15;
      size_t symbols = 0;
      for (int length = 1; length <= 16; ++length) symbols += body[length];
      if (kind > 1 || slot >= kTableSlots || symbols > 256 || body.size() < 17 + symbols) break;
      huffman_tables_[kind][slot] = offset_of(body) + 1;
      body = body.subspan(17 + symbols);
    }
    return body.empty();
  }

  bool read_quantization_tables(Bytes body) {
    while (!body.empty()) {
      const int wide = body[0] >> 4;
      const int slot = body[0] & 15;
      const size_t length = 1 + 64 * (1 + wide);
      if (wide > 1 || slot >= kTableSlots || body.size() < length) return false;
      quantization_tables_[slot] = offset_of(body) + 1;
      body = body.subspan(length);
    }
    return true;
  }

  // The spectral selection is not checked, since libjpeg ignores it in a sequential scan.
  bool read_scan(Bytes body) {
    const size_t count = header_.component_count;
    if (odd_ || !saw_frame_ || body.size() != 4 + 2 * count || body[0] != count) return false;
    header_.scan = position_;
    for (size_t i = 0; i < count; ++i) {
      if (body[1 + 2 * i] != ids_[i] || !settle_component(i)) return false;
      const int dc_slot = body[2 + 2 * i] >> 4;
      const int ac_slot = body[2 + 2 * i] & 15;
      if (std::max(dc_slot, ac_slot) >= kTableSlots) return false;
      Component& component = header_.components[i];
      component.dc_table = huffman_tables_[0][dc_slot];
      component.ac_table = huffman_tables_[1][ac_slot];
      if (std::min(component.dc_table, component.ac_table) == 0 ||
          !is_valid_huffman_table(&file_[component.dc_table], true) ||
          !is_valid_huffman_table(&file_[component.ac_table], false)) {
        return false;
      }
    }
    return true;
  }

  bool read_progressive_scan(Bytes body) {
    if (odd_ || !saw_frame_ || body.size() < 6 || body.size() != 4u + 2 * body[0]) return false;
    const Bytes band = body.last(3);
    Scan& scan = scans_->emplace_back();
    scan.first = band[0];
    scan.last = band[1];
    scan.previous_bit = band[2] >> 4;
    scan.bit = band[2] & 15;
    const bool is_dc = scan.first == 0;
    Bytes entries = body.subspan(1, body.size() - 4);
    for (int i = 0; i < header_.component_count; ++i) {
      if (!settle_component(i)) return false;
      if (entries.empty() || entries[0] != ids_[i]) continue;
      const int slot = is_dc ? entries[1] >> 4 : entries[1] & 15;
      entries = entries.subspan(2);
      scan.components |= 1 << i;
      if (is_dc && scan.previous_bit != 0) continue;  // Such bits are not coded.
      if (slot >= kTableSlots) return false;
      scan.tables[i] = huffman_tables_[is_dc ? 0 : 1][slot];
      if (scan.tables[i] == 0 || !is_valid_huffman_table(&file_[scan.tables[i]], is_dc))
        return false;
    }
    return entries.empty() && header_.restart_interval == 0;
  }

  // It needs an identifier of its own, and a quantization table.
  bool settle_component(size_t i) {
    if (std::count(ids_, ids_ + i, ids_[i]) > 0 || quantization_slots_[i] >= kTableSlots)
      return false;
    Component& component = header_.components[i];
    component.quantization = quantization_tables_[quantization_slots_[i]];
    if (component.quantization == 0) return false;
    component.wide_quantization = file_[component.quantization - 1] >> 4 != 0;
    return true;
  }

  int blank_mcu_bits() const {
    int bits = 0;
    for (const Component& component : std::span(header_.components, header_.component_count)) {
      const int dc_bits = length_of_symbol_zero(&file_[component.dc_table]);
      const int ac_bits = length_of_symbol_zero(&file_[component.ac_table]);
      if (dc_bits == 0 || ac_bits == 0) return 0;
      bits += (dc_bits + ac_bits) * component.horizontal * component.vertical;
    }
    return bits;
  }

  ColorSpace color_space() const {
    switch (header_.component_count) {
      case 1:
        return ColorSpace::gray;
      case 3:
        if (saw_jfif_) return ColorSpace::ycbcr;
        if (adobe_transform_) return *adobe_transform_ == 0 ? ColorSpace::rgb : ColorSpace::ycbcr;
        return std::memcmp(ids_, "RGB", 3) == 0 ? ColorSpace::rgb : ColorSpace::ycbcr;
      case 4:
        return adobe_transform_.value_or(0) == 0 ? ColorSpace::cmyk : ColorSpace::ycck;
      default:
        return ColorSpace::unknown;
    }
  }

  uint32_t offset_of(Bytes part) const { return part.data() - file_.data(); }

  Bytes file_;
  std::vector<Scan>* scans_;
  size_t position_ = 2;
  Header header_;
  bool odd_ = false;
  bool saw_frame_ = false;
  bool saw_jfif_ = false;
  std::optional<uint8_t> adobe_transform_;
  uint8_t ids_[4] = {};
  int quantization_slots_[4] = {};
  uint32_t quantization_tables_[kTableSlots] = {};
  uint32_t huffman_tables_[2][kTableSlots] = {};
};

}  // namespace

Header parse_header(std::span<const uint8_t> file) { return Parser(file).parse(); }

std::optional<Progression> parse_progression(std::span<const uint8_t> file) {
  std::vector<Scan> scans;
  Parser parser(file, &scans);
  Header header = parser.parse();
  if (!header.plain || !parser.read_later_scans()) return std::nullopt;
  header.plain = false;
  return Progression{header, std::move(scans)};
}

}  // namespace feedline::jpeg
