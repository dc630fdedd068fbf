// The verdicts on damaged files are those of Pillow 12.
#include <gtest/gtest.h>
#include <png.h>

#include <algorithm>
#include <cmath>

#include "pictures.h"

namespace feedline::test {
namespace {

struct Png {
  Buffer file;
  Picture rgb;
  Picture rgba;
};

// Random samples, with gamma and transparency chunks that must have no effect. A palette lacks its
// last entry, which reads as black.
Png make_png(int width, int height, int color_type, int depth, bool interlaced, Random& random) {
  Png result{{}, {width, height, 3, {}}, {width, height, 4, {}}};
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(
      png, &result.file,
      [](png_structp png, png_bytep bytes, size_t count) {
        auto& file = *static_cast<Buffer*>(png_get_io_ptr(png));
        file.insert(file.end(), bytes, bytes + count);
      },
      [](png_structp) {});
  png_set_compression_buffer_size(png, 500);
  png_set_check_for_invalid_index(png, 0);
  png_set_IHDR(png, info, width, height, depth, color_type, interlaced, 0, 0);
  png_set_gAMA(png, info, 0.7);
  const int largest = (1 << std::min(depth, 8)) - 1;
  png_color palette[256] = {};
  const bool indexed = color_type == PNG_COLOR_TYPE_PALETTE;
  if (indexed) {
    for (png_color& color : std::span(palette, largest)) {
      color = {uint8_t(random()), uint8_t(random()), uint8_t(random())};
    }
    png_set_PLTE(png, info, palette, largest);
  }
  if ((color_type & PNG_COLOR_MASK_ALPHA) == 0) {
    const uint8_t alpha = 0;
    const png_color_16 transparent{};
    png_set_tRNS(png, info, &alpha, 1, &transparent);
  }
  png_write_info(png, info);
  png_set_packing(png);

  const int channels = png_get_channels(png, info);
  const int step = depth == 16 ? 2 : 1;
  Buffer samples(width * height * channels * step);
  for (uint8_t& sample : samples) sample = random() & largest;
  for (size_t i = 0; i < samples.size(); i += channels * step) {
    const uint8_t* in = &samples[i];
    const auto gray = static_cast<uint8_t>(in[0] * 255 / largest);
    const png_color color = indexed         ? palette[in[0]]
                            : channels <= 2 ? png_color{gray, gray, gray}
                                            : png_color{in[0], in[step], in[2 * step]};
    for (Buffer* out : {&result.rgb.pixels, &result.rgba.pixels}) {
      out->insert(out->end(), {color.red, color.green, color.blue});
    }
    result.rgba.pixels.push_back(in[(channels - 1) * step]);
  }
  std::vector<png_bytep> rows(height);
  for (int y = 0; y < height; ++y) rows[y] = &samples[y * width * channels * step];
  png_write_image(png, rows.data());
  png_write_end(png, info);
  png_destroy_write_struct(&png, &info);
  return result;
}

size_t find_chunk(const Buffer& file, std::string_view type) {
  return std::ranges::search(file, type).begin() - file.begin() - 4;
}

TEST(Png, EveryTypeAndDepth) {
  Random random(5);
  constexpr int kKinds[][3] = {{0, 1, 1}, {0, 2, 1},  {0, 4, 1},  {0, 8, 1}, {0, 16, 1},
                               {2, 8, 3}, {2, 16, 3}, {3, 1, 3},  {3, 2, 3}, {3, 4, 3},
                               {3, 8, 3}, {4, 8, 2},  {4, 16, 2}, {6, 8, 4}, {6, 16, 4}};
  for (const auto& [color_type, depth, channels] : kKinds) {
    for (int i = 0; i < 40; ++i) {
      SCOPED_TRACE(testing::Message() << "type " << color_type << ", depth " << depth << ", " << i);
      const int width = between(random, 1, i < 20 ? 5 : 40);
      const int height = between(random, 1, i < 20 ? 5 : 40);
      const Png png = make_png(width, height, color_type, depth, i % 2 == 1, random);
      const ImageInfo info = probe_image(png.file);
      ASSERT_EQ(std::tie(info.width, info.height, info.channels),
                std::tie(width, height, channels));
      ASSERT_EQ(decode(png.file, png.rgb.whole()), png.rgb.pixels);
      const Window window = random_window(width, height, random);
      const Buffer rgb = png.rgb.crop(window);
      ASSERT_EQ(decode(png.file, window), rgb);
      const Buffer gray = decode(png.file, window, ImageType::gray);
      for (size_t j = 0; j < gray.size(); ++j) {
        ASSERT_NEAR(gray[j], 0.299 * rgb[3 * j] + 0.587 * rgb[3 * j + 1] + 0.114 * rgb[3 * j + 2],
                    0.503);
      }
      Buffer any = channels == 1 ? gray : channels == 3 ? rgb : png.rgba.crop(window);
      if (channels == 2) {
        for (size_t j = 0; j < any.size() / 2; ++j) any[j] = any[j / 2 * 4 + 2 + j % 2];
        any.resize(any.size() / 2);
      }
      ASSERT_EQ(decode(png.file, window, ImageType::any), any);
    }
  }
}

TEST(Png, OnlyChecksumsBeforeThePixelsCount) {
  Random random(6);
  const Png png = make_png(20, 20, PNG_COLOR_TYPE_RGB, 8, false, random);
  Buffer file = png.file;
  file[find_chunk(file, "IEND") - 1] ^= 1;
  EXPECT_EQ(decode(file, png.rgb.whole()), png.rgb.pixels);
  file[find_chunk(file, "gAMA") + 9] ^= 1;
  EXPECT_EQ(failure(file), "expected a valid checksum in the PNG chunk gAMA, got a wrong one");
}

TEST(Png, TruncationFailsUnlessEveryRowIsThere) {
  Random random(7);
  for (const bool interlaced : {false, true}) {
    const Png png = make_png(20, 20, PNG_COLOR_TYPE_RGB, 8, interlaced, random);
    const size_t checksums = find_chunk(png.file, "IEND") - 8;
    for (size_t size = 8; size < png.file.size(); ++size) {
      const Buffer part(png.file.begin(), png.file.begin() + size);
      if (size >= checksums) {
        ASSERT_EQ(decode(part, png.rgb.whole()), png.rgb.pixels);
      } else if (size + 4 < checksums) {
        ASSERT_NE(failure(part).find("truncated"), std::string::npos) << size;
      }
    }
  }
}

TEST(Png, DamagedPixelDataFailsSilentlyForEveryWindow) {
  Random random(8);
  const Png png = make_png(30, 30, PNG_COLOR_TYPE_RGB, 8, false, random);
  const size_t data = find_chunk(png.file, "IDAT") + 8;
  testing::internal::CaptureStderr();
  for (size_t i = 0; i < 400; ++i) {
    Buffer file = png.file;
    file[data + i] ^= 0x5A;
    EXPECT_NE(failure(file), "") << i;
  }
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

}  // namespace
}  // namespace feedline::test
