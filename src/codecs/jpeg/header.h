// What a JPEG file says before its first scan.
#pragma once

#include <cstdint>
#include <span>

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
  bool progressive = false;
  /// Whether our own decoders may take the file: 8 bits, sequential Huffman coding, 1 or 3
  /// components in frame order in the first scan, whole sampling ratios, at most
  /// `kMaxBlocksInMcu` blocks in an MCU, and nothing odd before the scan. Its tables lie inside the
  /// file, their codes fit their lengths with none all ones, and DC symbols are at most 15.
  bool plain = false;
  Component components[4];  ///< The first four.

  int mcus_across() const { return (width + 8 * max_horizontal - 1) / (8 * max_horizontal); }
  int mcus_down() const { return (height + 8 * max_vertical - 1) / (8 * max_vertical); }
};

/// Allocates nothing. Throws `ErrorKind::bad_data` only if the file gives no frame size; any other
/// fault clears `plain`, which leaves the judgement to libjpeg-turbo.
Header parse_header(std::span<const uint8_t> file);

}  // namespace feedline::jpeg
