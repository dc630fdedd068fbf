// Test pictures, their encoding, and plain whole-image decoding to compare with.
#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "codecs/image.h"

namespace feedline::test {

using Buffer = std::vector<uint8_t>;
using Random = std::mt19937;

inline int between(Random& random, int low, int high) { return low + random() % (high - low + 1); }

struct Picture {
  int width = 0;
  int height = 0;
  int channels = 0;
  Buffer pixels;

  Window whole() const { return {0, 0, width, height}; }
  Buffer crop(Window window) const;
};

enum class Content { flat, smooth, noise, mixed };

Picture make_picture(int width, int height, int channels, Content content, Random& random);

/// Often tiny, and often against an edge.
Window random_window(int width, int height, Random& random);

struct JpegOptions {
  int quality = 90;
  int luma_across = 1;
  int luma_down = 1;
  int restart_interval = 0;
  bool own_tables = false;
  bool shared_tables = false;  ///< Chroma uses luma's Huffman codes.
  bool progressive = false;
  bool arithmetic = false;
  bool transform_colors = true;  ///< YCbCr or YCCK, as against RGB or CMYK.
};

Buffer encode_jpeg(const Picture& picture, const JpegOptions& options = {});

/// With 1, 3 or 4 channels, by libjpeg's simplest calls. The file must be sound.
Picture decode_whole_jpeg(const Buffer& file, int channels);

/// The offset of the first `marker`, such as 0xDA.
size_t find_marker(const Buffer& file, int marker);

Buffer decode(const Buffer& file, Window window, ImageType type = ImageType::rgb);

/// The message with which probing or decoding fails as bad data, or an empty string.
std::string failure(const Buffer& file, Window window = {0, 0, 1, 1});

}  // namespace feedline::test
