// Makes JPEG files with libjpeg-turbo, and decodes them with it as the reference.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "feedline/types.h"

namespace feedline::jpeg::testing {

using File = std::vector<uint8_t>;

enum class Content : uint8_t { photo, noise, flat, page, stripes };

struct Recipe {
  int width = 64;
  int height = 48;
  /// Horizontal and vertical factors as hexadecimal digits; one entry makes a grey file.
  std::vector<int> sampling = {0x22, 0x11, 0x11};
  Content content = Content::photo;
  int quality = 85;  ///< Below about 24, quantization tables take 16 bits.
  int restart_interval = 0;
  bool optimized = false;
  bool stored_as_rgb = false;
  bool progressive = false;
  std::array<int, 3> huffman_slots = {0, 1, 1};  ///< Slot 2 needs `optimized`.
  uint32_t seed = 1;

  std::string describe() const;
};

File encode(const Recipe& recipe);

struct Image {
  int width = 0;
  int channels = 0;
  std::vector<uint8_t> pixels;
};

/// Empty where Pillow would fail: on an error, or when the data runs out.
std::optional<Image> decode_with_libjpeg(const File& file, ImageType type);

}  // namespace feedline::jpeg::testing
