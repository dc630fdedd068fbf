// What a JPEG file says before its first scan.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace feedline::jpeg {

enum class ColorSpace : uint8_t { gray, ycbcr, rgb, cmyk, ycck, unknown };

inline constexpr int kMaxBlocksInMcu = 10;

/// Tables are given as offsets into the file, and only when the header is plain.
struct Component {
  uint32_t quantization = 0;  ///< 64 values in zigzag order.
  uint32_t dc_table = 0;      ///< The numbers of codes of 1 to 16 bits, then their symbols.
  uint32_t ac_table = 0;
  uint8_t horizontal = 1;  ///< Sampling factors. A lone component has 1, whatever the file says.
  uint8_t vertical = 1;
  bool wide_quantization = false;  ///< Values take two bytes, the high one first.
};

struct Header {
  int width = 0;
  int height = 0;
  uint32_t scan = 0;              ///< The offset of the entropy-coded data, when plain.
  uint16_t restart_interval = 0;  ///< In MCUs; 0 for none.
  uint16_t blank_mcu_bits = 0;    ///< The size of an MCU that repeats a flat colour, or 0.
  uint8_t precision = 0;
  uint8_t component_count = 0;
  uint8_t max_horizontal = 1;
  uint8_t max_vertical = 1;
  ColorSpace color_space = ColorSpace::unknown;
  /// Whether our own decoders may take the file: 8 bits, sequential Huffman coding, 1 or 3
  /// components in frame order in the first scan, whole sampling ratios, at most
  /// `kMaxBlocksInMcu` blocks in an MCU, and nothing odd before the scan. Its tables lie inside the
  /// file, their codes fit their lengths with none all ones, and DC symbols are at most 15.
  bool plain = false;
  Component components[4];  ///< The first four.

  int mcus_across() const { return (width + 8 * max_horizontal - 1) / (8 * max_horizontal); }
  int mcus_down() const { return (height + 8 * max_vertical - 1) / (8 * max_vertical); }
  /// Of a file with four components or fewer.
  int blocks_in_mcu() const {
    int blocks = 0;
    for (int i = 0; i < component_count; ++i)
      blocks += components[i].horizontal * components[i].vertical;
    return blocks;
  }
};

/// Allocates nothing. Throws `ErrorKind::bad_data` only if the file gives no frame size; any other
/// fault clears `plain`, which leaves the judgement to libjpeg-turbo.
Header parse_header(std::span<const uint8_t> file);

/// One scan of a progressive file. Its band and bits are as stated, and may make no sense.
struct Scan {
  std::span<const uint8_t> data;  ///< Entropy-coded, up to the next marker.
  uint32_t tables[3] = {};        ///< The Huffman table of each component that needs one.
  uint8_t components = 0;         ///< A bit for each.
  uint8_t first = 0;              ///< The band of coefficients, in zigzag order.
  uint8_t last = 0;
  uint8_t previous_bit = 0;  ///< The `bit` of the band's last scan, or 0 in its first.
  uint8_t bit = 0;           ///< The lowest bit of the coefficients that it gives.

  bool has(int component) const { return (components >> component & 1) != 0; }
};

struct Progression {
  Header header;  ///< With its quantization tables.
  std::vector<Scan> scans;
};

/// Gives nothing unless the file is progressive but otherwise plain, has no restart markers, and
/// has only Huffman tables and comments between its scans and the end-of-image marker.
std::optional<Progression> parse_progression(std::span<const uint8_t> file);

}  // namespace feedline::jpeg
