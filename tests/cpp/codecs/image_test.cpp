// Recognizing files, pixel types, the kinds of JPEG that libjpeg-turbo decodes, and failures. The
// verdicts on damaged files are those of Pillow 12.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "codecs/jpeg/libjpeg_decoder.h"
#include "feedline/error.h"
#include "pictures.h"

namespace feedline::test {
namespace {

testing::AssertionResult fails_with(const Buffer& file, std::string_view words,
                                    Window window = {0, 0, 1, 1}) {
  const std::string message = failure(file, window);
  if (message.find(words) != message.npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the message was \"" << message << '"';
}

Buffer bytes_of(std::string_view text) { return {text.begin(), text.end()}; }

class Image : public testing::Test {
 protected:
  Random random{3};
  Picture picture = make_picture(67, 53, 3, Content::mixed, random);
};

TEST_F(Image, NamesWhatItCannotDecode) {
  EXPECT_TRUE(fails_with({}, "an empty file"));
  EXPECT_TRUE(fails_with(bytes_of("\n<!DOCTYPE HTML><title>404"), "an HTML page"));
  EXPECT_TRUE(fails_with(bytes_of("GIF89a"), "a whole GIF file"));
  EXPECT_TRUE(fails_with(bytes_of("%PDF-1.4"), "a PDF document"));
  EXPECT_TRUE(fails_with(bytes_of("Not found\r\nSorry"), "starts with \"Not found\""));
  EXPECT_TRUE(fails_with({0xFF, 0xD8, 7}, "3 bytes that start with ff d8 07"));
}

TEST_F(Image, ProbingNeedsOnlyTheHeader) {
  Buffer file = encode_jpeg(picture);
  const size_t frame = find_marker(file, 0xC0);
  std::ranges::copy(Buffer{0x75, 0x30, 0x75, 0x31}, &file[frame + 5]);
  const ImageInfo info = probe_image(file);
  EXPECT_EQ(std::tuple(info.width, info.height, info.channels), std::tuple(30001, 30000, 3));
  file[frame + 4] = 12;
  EXPECT_TRUE(fails_with(file, "8 bits a sample, got 12"));
}

TEST_F(Image, WindowMustLieInside) {
  const Buffer file = encode_jpeg(picture);
  EXPECT_THROW(decode(file, {60, 0, 8, 1}), Error);
  EXPECT_THROW(decode(file, {0, -1, 8, 1}), Error);
  EXPECT_TRUE(decode(file, {67, 53, 0, 0}).empty());
}

TEST_F(Image, PixelTypes) {
  const Buffer file = encode_jpeg(picture, {.luma_across = 2});
  const Window window{3, 5, 40, 30};
  const Buffer rgb = decode_whole_jpeg(file, 3).crop(window);
  EXPECT_EQ(decode(file, window, ImageType::any), rgb);
  EXPECT_EQ(decode(file, window, ImageType::gray), decode_whole_jpeg(file, 1).crop(window));
  const Buffer bgr = decode(file, window, ImageType::bgr);
  const Buffer ycbcr = decode(file, window, ImageType::ycbcr);
  for (size_t i = 0; i < rgb.size(); i += 3) {
    const double r = rgb[i], g = rgb[i + 1], b = rgb[i + 2];
    ASSERT_EQ(std::tuple(bgr[i + 2], bgr[i + 1], bgr[i]), std::tuple(r, g, b));
    const double luma = 0.299 * r + 0.587 * g + 0.114 * b;
    ASSERT_NEAR(ycbcr[i], 16 + luma * 219 / 255, 0.501);
    ASSERT_NEAR(ycbcr[i + 1], 128 + (b - luma) / 1.772 * 224 / 255, 0.501);
    ASSERT_NEAR(ycbcr[i + 2], 128 + (r - luma) / 1.402 * 224 / 255, 0.501);
  }
  const Buffer gray = encode_jpeg(make_picture(9, 9, 1, Content::noise, random));
  EXPECT_EQ(decode(gray, {0, 0, 9, 9}, ImageType::any), decode_whole_jpeg(gray, 1).pixels);
}

TEST_F(Image, LibjpegWindowsEqualTheWholeDecode) {
  constexpr int kSamplings[][2] = {{1, 1}, {2, 1}, {1, 2}, {2, 2}, {4, 1}, {3, 2}, {1, 4}, {4, 2}};
  for (int i = 0; i < 320; ++i) {
    const int width = between(random, 1, 150);
    const int height = between(random, 1, 90);
    const Buffer file = encode_jpeg(make_picture(width, height, 3, Content::mixed, random),
                                    {.luma_across = kSamplings[i % 8][0],
                                     .luma_down = kSamplings[i % 8][1],
                                     .restart_interval = i % 3,
                                     .progressive = i / 8 % 2 == 1,
                                     .arithmetic = i / 16 % 4 == 1,
                                     .transform_colors = i % 5 != 0});
    for (const int channels : {1, 3}) {
      const Picture expected = decode_whole_jpeg(file, channels);
      for (int j = 0; j < 4; ++j) {
        const Window window = random_window(width, height, random);
        Buffer got(window.width * window.height * channels);
        jpeg::decode_with_libjpeg(file, window, channels, got.data());
        ASSERT_TRUE(got == expected.crop(window)) << i;
      }
    }
  }
}

// libjpeg smooths such an image, looking two blocks away.
TEST_F(Image, UnfinishedProgressionCropsExactly) {
  const Picture wide = make_picture(200, 90, 3, Content::mixed, random);
  for (const int factor : {1, 2}) {
    Buffer file =
        encode_jpeg(wide, {.luma_across = factor, .luma_down = factor, .progressive = true});
    const Buffer rest(file.begin() + find_marker(file, 0xDA), file.end());
    file.resize(file.size() - rest.size() + find_marker(rest, 0xC4));
    file.insert(file.end(), {0xFF, 0xD9});
    const Picture expected = decode_whole_jpeg(file, 3);
    for (int i = 0; i < 50; ++i) {
      const Window window = random_window(wide.width, wide.height, random);
      ASSERT_TRUE(decode(file, window) == expected.crop(window));
    }
  }
}

TEST_F(Image, InksBecomeRgbAsInPillow) {
  for (const bool ycck : {false, true}) {
    const Buffer file =
        encode_jpeg(make_picture(40, 30, 4, Content::noise, random), {.transform_colors = ycck});
    EXPECT_EQ(probe_image(file).channels, 3);
    const Window window{9, 3, 20, 21};
    const Buffer inks = decode_whole_jpeg(file, 4).crop(window);
    const Buffer rgb = decode(file, window);
    for (size_t i = 0; i < rgb.size(); ++i) {
      ASSERT_EQ(rgb[i], std::lround(inks[i / 3 * 4 + i % 3] * inks[i / 3 * 4 + 3] / 255.0));
    }
  }
}

TEST_F(Image, TruncatedJpegFailsForEveryWindow) {
  for (const JpegOptions& options : {JpegOptions{},
                                     JpegOptions{.restart_interval = 2},
                                     {.progressive = true},
                                     {.arithmetic = true}}) {
    const Buffer file = encode_jpeg(picture, options);
    for (size_t size = 3; size < file.size() - 3; size += size < 700 ? 1 : 37) {
      const Buffer part(file.begin(), file.begin() + size);
      ASSERT_TRUE(fails_with(part, "truncated")) << size;
      ASSERT_TRUE(fails_with(part, "truncated", {})) << size;
    }
  }
}

TEST_F(Image, WhatMayFollowTheScan) {
  const Buffer sound = encode_jpeg(picture);
  const Window window{0, 0, 8, 8};
  const Buffer expected = decode(sound, window);
  const auto ending_with = [&](const Buffer& ending) {
    Buffer file(sound.begin(), sound.end() - 2);
    file.insert(file.end(), ending.begin(), ending.end());
    return file;
  };
  EXPECT_EQ(decode(ending_with({0xFF, 0xD9, 'j', 'u', 'n', 'k', 0xFF, 0xC0}), window), expected);
  EXPECT_EQ(decode(ending_with({0xFF, 0xFE, 0, 3, 'x', 0xFF, 0xD9}), window), expected);
  EXPECT_EQ(decode(ending_with({0xFF, 0xE1, 9, 9}), window), expected);
  EXPECT_EQ(decode(ending_with(Buffer(16, 0)), window), expected);
  EXPECT_TRUE(fails_with(ending_with({0xFF, 0x42, 0xFF, 0xD9}), "marker"));
  EXPECT_TRUE(fails_with(ending_with({0xFF, 0xD8, 0xFF, 0xD9}), "SOI"));
  EXPECT_NE(failure(ending_with({0xFF, 0xC0})), "");
}

TEST_F(Image, ScanThatEndsEarlyIsFilledInSilently) {
  Buffer file = encode_jpeg(picture);
  file.erase(file.begin() + file.size() / 2, file.end() - 2);
  testing::internal::CaptureStderr();
  const Buffer pixels = decode(file, picture.whole());
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  EXPECT_EQ(pixels, decode_whole_jpeg(file, 3).pixels);
  EXPECT_EQ(pixels.back(), 128);
}

TEST_F(Image, SegmentsLongerThanAReadAreSkipped) {
  Buffer file = encode_jpeg(picture, {.progressive = true});
  const Buffer expected = decode(file, picture.whole());
  Buffer comment(50'002, 0xFF);
  std::ranges::copy(Buffer{0xFF, 0xFE, 50'000 / 256, 50'000 % 256}, comment.begin());
  for (int i = 0; i < 3; ++i) file.insert(file.begin() + 2, comment.begin(), comment.end());
  EXPECT_EQ(decode(file, picture.whole()), expected);
}

TEST_F(Image, ScansLongerThanARead) {
  const Picture large = make_picture(300, 300, 3, Content::noise, random);
  for (const JpegOptions& options : {JpegOptions{.quality = 100},
                                     {.quality = 100, .progressive = true},
                                     {.quality = 100, .arithmetic = true}}) {
    Buffer file = encode_jpeg(large, options);
    ASSERT_GT(file.size(), 2 * 65536u);
    const Window window{10, 250, 30, 40};
    const Buffer expected = decode_whole_jpeg(file, 3).crop(window);
    EXPECT_EQ(decode(file, window), expected);
    file.insert(file.end() - 2, {0xFF, 0xFE, 0, 2});  // Now every row must be read.
    EXPECT_EQ(decode(file, window), expected);
    file.resize(2 * 65536);
    EXPECT_TRUE(fails_with(file, "truncated"));
  }
}

TEST_F(Image, EndlessScansAreRefused) {
  Buffer file = encode_jpeg(picture, {.progressive = true});
  const auto scan = file.begin() + find_marker(file, 0xDA);
  const Buffer empty_scan(scan, scan + 2 + scan[3]);
  for (int i = 0; i < 600; ++i) file.insert(file.end() - 2, empty_scan.begin(), empty_scan.end());
  EXPECT_TRUE(fails_with(file, "more than 500 scans"));
}

}  // namespace
}  // namespace feedline::test
