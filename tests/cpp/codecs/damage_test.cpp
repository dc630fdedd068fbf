// Small files of every format, cut and scrambled. Each must decode or fail as bad data, and agree
// with itself on every window. The rest of the checking is the sanitizers'.
#include <gtest/gtest.h>
#include <libdeflate.h>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "codecs/bytes.h"
#include "feedline/error.h"
#include "pictures.h"

namespace feedline::test {
namespace {

using Text = std::string;
using namespace std::string_literals;

constexpr int kWidth = 13, kHeight = 10;

Text little(uint32_t value, int size) {
  Text bytes;
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
  return bytes;
}

Text big(uint32_t value) { return little(__builtin_bswap32(value), 4); }

Text noise(size_t count, int limit = 256) {
  Random random(count);
  Text bytes(count, 0);
  for (char& byte : bytes) byte = static_cast<char>(random() % limit);
  return bytes;
}

Text repeat(const Text& text, int times) {
  Text result;
  for (int i = 0; i < times; ++i) result += text;
  return result;
}

Text from_hex(std::string_view digits) {
  Text bytes;
  for (size_t i = 0; i < digits.size(); i += 2) {
    bytes += static_cast<char>(std::stoi(Text(digits.substr(i, 2)), nullptr, 16));
  }
  return bytes;
}

Text tiff_directory(const std::vector<std::pair<int, int>>& tags) {
  Text bytes = "II*\0\x08\0\0\0"s + little(tags.size(), 2);
  for (const auto& [tag, value] : tags)
    bytes += little(tag, 2) + "\3\0\1\0\0\0"s + little(value, 4);
  return bytes + little(0, 4);
}

Text tiff(int photometric, int samples, int bits, bool tiled) {
  constexpr int kStart = 200;
  const int size = (tiled ? 16 : kHeight) * (((tiled ? 16 : kWidth) * samples * bits + 7) / 8);
  std::vector<std::pair<int, int>> tags{{256, kWidth},  {257, kHeight},     {258, bits},
                                        {259, 1},       {262, photometric}, {274, 6},
                                        {277, samples}, {284, 1},           {339, 1}};
  if (tiled) tags.insert(tags.end(), {{322, 16}, {323, 16}, {324, kStart}, {325, size}});
  if (!tiled) tags.insert(tags.end(), {{273, kStart}, {279, size}});
  if (samples == 4 && photometric == 2) tags.emplace_back(338, 1);
  std::ranges::sort(tags);
  Text bytes = tiff_directory(tags);
  bytes.resize(kStart);
  return bytes + noise(size);
}

Text chunk(const Text& type, const Text& body) { return big(body.size()) + type + body + big(0); }

// Its checksums are left to `mend_png`. Every byte of the pixel data is a valid filter.
Text png(char color_type, char depth, char interlaced, size_t size) {
  const Text rows = noise(size, 5);
  Text stream(size + 99, 0);
  libdeflate_compressor* compressor = libdeflate_alloc_compressor(6);
  stream.resize(
      libdeflate_zlib_compress(compressor, rows.data(), size, stream.data(), stream.size()));
  libdeflate_free_compressor(compressor);
  return "\x89PNG\r\n\x1A\n" +
         chunk("IHDR", big(kWidth) + big(kHeight) + Text{depth, color_type, 0, 0, interlaced}) +
         chunk("PLTE", noise(9)) + chunk("tRNS", noise(6, 2)) +
         chunk("IDAT", stream.substr(0, 20)) + chunk("IDAT", stream.substr(20)) +
         chunk("eXIf", tiff_directory({{274, 8}})) + chunk("IEND", "");
}

// So that damage to a header gets past its checksum.
void mend_png(Buffer& file) {
  for (size_t start = 8; start + 12 <= file.size();) {
    const size_t length = big_endian(Bytes(file).subspan(start, 4));
    if (start + 12 + length > file.size()) return;
    std::ranges::copy(big(libdeflate_crc32(0, &file[start + 4], 4 + length)),
                      &file[start + 8 + length]);
    start += 12 + length;
  }
}

Text bmp(int bits, int compression, const Text& table, const Text& data) {
  return "BM" + Text(8, 0) + little(54 + table.size(), 4) + little(40, 4) + little(kWidth, 4) +
         little(kHeight, 4) + little(1, 2) + little(bits, 2) + little(compression, 4) +
         Text(12, 0) + little(table.size() / 4, 4) + Text(4, 0) + table + data;
}

// Seven-bit indices have codes of one byte, for as long as the table is small.
Text gif(char frame_flags) {
  const Text codes = repeat("\x80" + noise(9, 128) + "\x82\x8b\x8c\x85", 8);
  const Text size = little(kWidth, 2) + little(kHeight, 2);
  return "GIF89a" + size + "\x81\0\0"s + noise(12) + "!\xF9\4\1\0\0\2\0,\1\0\2\0"s + size +
         frame_flags + "\7" + little(codes.size(), 1) + codes + "\0;"s;
}

// Of 3x2 pixels. The WebP file has an EXIF block.
constexpr std::string_view kWebp =
    "524946466000000057454250565038580a000000080000000200000100005650384c240000002f024000002f2016"
    "4cfe91e4af98c4a09c0265fe13db50d3b6011beafccba911fd8fe905455849461600000049492a00080000000100"
    "120103000100000006000000";
constexpr std::string_view kJpeg2000 =
    "0000000c6a5020200d0a870a00000014667479706a703220000000006a7032200000002d6a703268000000166968"
    "647200000002000000030003070700000000000f636f6c72010000000000100000008f6a703263ff4fff51002f00"
    "0000000003000000020000000000000000000000030000000200000000000000000003070101070101070101ff52"
    "000c00000001000104040001ff5c00074040484850ff640005000120ff90000a0000000000340001ff93cfb40c07"
    "0f9fc7d40605612fc7d404097fa3ed0300019f4fa3ed0300019f4fa3ed0300019f4fffd9";

std::vector<Text> sound_files() {
  std::vector<Text> files{
      png(2, 8, 0, 400),
      png(6, 16, 0, 1050),
      png(3, 2, 1, 70),
      png(0, 4, 0, 80),
      png(0, 16, 1, 280),
      bmp(24, 0, "", noise(400)),
      bmp(1, 0, noise(8), noise(40)),
      bmp(16, 3, little(0xF800, 4) + little(0x7E0, 4) + little(0x1F, 4), noise(280)),
      bmp(8, 1, noise(16), repeat("\4\1\0\3\1\2\3\0\0\2\2\0\2\1\0\0"s, kHeight)),
      bmp(4, 2, noise(16), repeat("\5\x12\0\7\1\2\3\0\0\0"s, kHeight)),
      gif(0),
      gif(0x40),
      "P1 # Bits.\n13 10\n" + repeat("01 ", 65),
      "P2 13 10 999\n" + repeat("7 998 ", 65),
      "P4 13 10\n" + noise(20),
      "P5 13 10 65535\n" + noise(260),
      "P6 13 10 99\n" + noise(390),
      "PF 13 10 -1.0\n" + noise(1560, 64),
      from_hex(kWebp)};
  const auto add_if_built = [&](const Text& file) {
    try {
      probe_image(Buffer(file.begin(), file.end()));
      files.push_back(file);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::invalid_argument) throw;
    }
  };
  for (const Text& file : {tiff(2, 4, 8, false), tiff(0, 1, 2, true), tiff(1, 5, 12, false),
                           tiff(5, 4, 16, true), tiff(8, 3, 8, false), from_hex(kJpeg2000)}) {
    add_if_built(file);
  }
  return files;
}

Buffer damaged(Buffer file, Random& random) {
  for (int edits = between(random, 1, 3); edits > 0; --edits) {
    const size_t reach =
        std::min<size_t>(file.size(), random() % 3 == 0 ? file.size() : 40 << random() % 3);
    uint8_t& byte = file[random() % reach];
    const uint32_t choices[] = {
        0, 255, byte + 1U, byte - 1U, byte ^ 1U << random() % 8, uint32_t(random())};
    byte = choices[random() % std::size(choices)];
  }
  const size_t size = random() % 4 == 0 ? random() % file.size() : file.size();
  return {file.data(), file.data() + size};  // Nothing is allocated beyond its end.
}

// With a pixel's bytes as its channels. `unwritten` shows what the decoder left out.
std::optional<Picture> try_decode(const Buffer& file, const ImageInfo& info, Window window,
                                  const DecodeOptions& options, uint8_t unwritten) {
  const int bytes = decoded_channels(info, options) * size_of(decoded_dtype(info, options));
  Picture picture{window.width, window.height, bytes,
                  Buffer(size_t{1} * window.width * window.height * bytes, unwritten)};
  try {
    decode_image(file, info, window, options, picture.pixels.data());
    return picture;
  } catch (const Error& error) {
    EXPECT_EQ(error.kind(), ErrorKind::bad_data) << error.what();
    return std::nullopt;
  }
}

// Returns whether it decodes.
bool check(Buffer file, Random& random) {
  if (as_text(file).starts_with("\x89PNG")) mend_png(file);
  ImageInfo info;
  try {
    info = probe_image(file);
    find_orientation(file, info, true);
  } catch (const Error& error) {
    EXPECT_EQ(error.kind(), ErrorKind::bad_data) << error.what();
    return false;
  }
  if (1.0 * info.width * info.height * info.channels > 2e4) return false;
  DecodeOptions options{static_cast<ImageType>(random() % kImageTypeCount), random() % 2 == 0,
                        random() % 2 == 0, false, random() % 2 == 0};
  if (options.type == ImageType::gray && !options.alpha) {
    options.indices = random() % 2 == 0 && (info.has_palette || info.is_gray());
  }
  const Window window = random_window(info.width, info.height, random);
  const auto whole = try_decode(file, info, {0, 0, info.width, info.height}, options, 0x11);
  const auto part = try_decode(file, info, window, options, 0xEE);
  EXPECT_EQ(whole.has_value(), part.has_value());
  if (whole && part) {
    EXPECT_EQ(whole->crop(window), part->pixels);
  }
  return whole.has_value();
}

TEST(Damage, EveryFormatDecodesOrFailsSilently) {
  constexpr int kTries = 1000;
  const std::vector<Text> files = sound_files();
  testing::internal::CaptureStderr();
  for (size_t number = 0; number < files.size() && !HasFailure(); ++number) {
    SCOPED_TRACE(testing::Message() << "file " << number);
    Random random(number);
    const Buffer file(files[number].begin(), files[number].end());
    for (int i = 0; i < 20; ++i) EXPECT_TRUE(check(file, random));
    int decoded = 0;
    for (int i = 0; i < kTries && !HasFailure(); ++i)
      decoded += check(damaged(file, random), random);
    EXPECT_GT(decoded, kTries / 50);
    EXPECT_LT(decoded, kTries);
  }
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

}  // namespace
}  // namespace feedline::test
