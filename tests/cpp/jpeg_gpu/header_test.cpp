#include "codecs/jpeg/header.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "feedline/error.h"
#include "support/jpeg_files.h"

namespace feedline::jpeg::testing {
namespace {

size_t offset_of(const File& file, uint8_t code) {
  const uint8_t marker[] = {0xFF, code};
  return std::ranges::search(file, marker).begin() - file.begin();
}

File inserted(File file, size_t offset, const File& bytes) {
  file.insert(file.begin() + static_cast<int>(offset), bytes.begin(), bytes.end());
  return file;
}

File changed(File file, size_t offset, uint8_t byte) {
  file.at(offset) = byte;
  return file;
}

TEST(Header, DescribesAPlainFile) {
  const File file = encode({.width = 70, .height = 33, .restart_interval = 9});
  const Header header = parse_header(file);
  EXPECT_TRUE(header.plain);
  EXPECT_EQ(header.width, 70);
  EXPECT_EQ(header.height, 33);
  EXPECT_EQ(header.mcus_across(), 5);
  EXPECT_EQ(header.mcus_down(), 3);
  EXPECT_EQ(header.restart_interval, 9);
  EXPECT_EQ(header.blank_mcu_bits, 4 * (2 + 4) + 2 * (2 + 2));  // The standard's own tables.
  EXPECT_EQ(header.scan, offset_of(file, 0xDA) + 14);
  EXPECT_EQ(header.components[0].quantization, offset_of(file, 0xDB) + 5);
  EXPECT_EQ(header.components[0].dc_table, offset_of(file, 0xC4) + 5);
}

TEST(Header, DeducesTheColorSpace) {
  EXPECT_EQ(parse_header(encode({.sampling = {0x11}})).color_space, ColorSpace::gray);
  const File jfif = encode({});
  EXPECT_EQ(parse_header(jfif).color_space, ColorSpace::ycbcr);
  EXPECT_EQ(parse_header(changed(jfif, 6, 'x')).color_space, ColorSpace::ycbcr);
  const File adobe = encode({.stored_as_rgb = true});
  const size_t marker = offset_of(adobe, 0xEE);
  EXPECT_EQ(parse_header(adobe).color_space, ColorSpace::rgb);
  EXPECT_EQ(parse_header(changed(adobe, marker + 15, 1)).color_space, ColorSpace::ycbcr);
  EXPECT_EQ(parse_header(changed(adobe, marker + 4, 'x')).color_space, ColorSpace::rgb);
  const File both = inserted(adobe, 2, {&jfif[2], &jfif[offset_of(jfif, 0xDB)]});
  EXPECT_EQ(parse_header(both).color_space, ColorSpace::ycbcr);
}

TEST(Header, ToleratesJunkFillAndRedefinedTables) {
  const File file = encode({});
  const size_t frame = offset_of(file, 0xC0);
  EXPECT_TRUE(parse_header(inserted(file, frame, {1, 2, 0xFF, 0, 3, 0xFF, 0xFF})).plain);
  File table = {0xFF, 0xDB, 0, 67, 0};
  table.resize(69, 1);
  const Header header = parse_header(inserted(file, frame, table));
  EXPECT_TRUE(header.plain);
  EXPECT_EQ(header.components[0].quantization, frame + 5);
}

TEST(Header, OddFilesAreNotPlain) {
  const File file = encode({});
  const size_t frame = offset_of(file, 0xC0);
  const size_t dc_table = offset_of(file, 0xC4) + 5;
  for (const File& odd :
       {encode({.progressive = true}), changed(file, frame + 1, 0xC9),  // Arithmetic coding.
        changed(file, frame + 4, 12),                                   // Precision.
        changed(file, frame + 11, 0x44),                                // Too many blocks.
        changed(file, frame + 14, 0x31),                                // A fractional ratio.
        changed(file, frame + 12, 3),                                   // An undefined table.
        changed(file, dc_table + 16, 16),                               // A DC symbol too large.
        changed(changed(file, dc_table + 7, 2), dc_table + 8, 0),       // All ones.
        inserted(file, frame, {0xFF, 0xD8})}) {
    const Header header = parse_header(odd);
    EXPECT_FALSE(header.plain);
    EXPECT_EQ(header.width, 64);
  }
}

TEST(Header, EveryPrefixThrowsOrIsNotPlain) {
  const File file = encode({});
  const size_t frame_end = offset_of(file, 0xC0) + 19;
  for (size_t size = 0; size < parse_header(file).scan; ++size) {
    const File prefix(file.data(), file.data() + size);
    if (size < frame_end) {
      EXPECT_THROW(parse_header(prefix), Error) << size;
    } else {
      EXPECT_FALSE(parse_header(prefix).plain) << size;
    }
  }
}

}  // namespace
}  // namespace feedline::jpeg::testing
